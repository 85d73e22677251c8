typedef enum { METER_OK } meterStatus;
typedef struct { unsigned year, major, minor, patch; } meterVersion;
typedef struct { int volts; } meterReading;
typedef struct { int low, high; } meterLimits;

meterStatus meterGetVersion(meterVersion *version);
meterStatus meterPing(int number);
meterStatus meterRead(meterReading *reading);
meterStatus meterGetLimits(meterLimits *limits);
meterStatus meterReset(int mode);
