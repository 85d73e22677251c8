typedef enum { DIAL_OK } dialStatus;
typedef enum { dialDegrees } dialAngle;
typedef enum { dialSlow, dialFast } dialPace;
#define DIAL_DEGREES dialDegrees
#define DIAL_SLOW dialSlow
#define DIAL_FAST dialFast

dialStatus dialPing(int number);
dialStatus dialTune(long long pitch);
dialStatus dialTurn(dialAngle unit);
dialStatus dialSet(dialPace speed);
dialStatus dialSpin(void);
dialStatus dialLock(void);
