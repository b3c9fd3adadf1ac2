package cupper.debug;

/**
 * What a debugger is shown, as an uncaught exception, where a replay stops for a reason that no JVM has. None is ever
 * thrown, and the machine makes them without a constructor.
 */
@SuppressWarnings("serial")
abstract class Notice extends Throwable {}

@SuppressWarnings("serial")
final class ThreadSwitch extends Notice {}

@SuppressWarnings("serial")
final class Deadlock extends Notice {}

@SuppressWarnings("serial")
final class Hang extends Notice {}

@SuppressWarnings("serial")
final class DataRace extends Notice {}

@SuppressWarnings("serial")
final class FailedExit extends Notice {}

@SuppressWarnings("serial")
final class PropertyViolation extends Notice {}
