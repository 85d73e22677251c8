/* The OpenGL types that the driver uses. */
#pragma once
typedef unsigned int GLenum;
typedef unsigned int GLuint;
