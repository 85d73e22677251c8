typedef enum { DIAL_OK } dialStatus;
typedef enum { DIAL_DEGREES = 151 } dialUnit;
typedef enum { DIAL_SLOW, DIAL_FAST } dialSpeed;

dialStatus dialPing(int number);
dialStatus dialTune(int pitch);
dialStatus dialTurn(dialUnit unit);
dialStatus dialSet(dialSpeed speed);
