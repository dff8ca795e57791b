// The SDK takes a stack trace for every promise, which at ten frames is a third of a workflow's time. Three frames
// still say where an error was thrown. The build loads this before the SDK freezes the globals.
Error.stackTraceLimit = 3;
