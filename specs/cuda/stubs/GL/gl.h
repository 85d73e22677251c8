/* The OpenGL types that the driver uses. */
#pragma once
#define GL_VERSION 0x1F02
typedef unsigned int GLenum;
typedef unsigned int GLuint;
