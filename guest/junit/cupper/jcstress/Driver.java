package cupper.jcstress;

import java.lang.reflect.Method;

/**
 * The main class for one jcstress test, whose class is its argument. All is read and made before the first actor
 * starts, and only starts and joins order the threads.
 */
final class Driver {
    private static final String STALE = "STALE";

    private final Plan plan;
    private final Grading grading;
    private final Object state, result, test;

    private Driver(Plan plan, Grading grading) {
        this.plan = plan;
        this.grading = grading;
        state = Calls.make(plan.makesState);
        result = Calls.make(plan.makesResult);
        test = plan.makesTest == null ? state : Calls.make(plan.makesTest);
    }

    public static void main(String[] arguments) throws ClassNotFoundException, InterruptedException {
        Host.begin(arguments[0]);
        Class<?> type = Class.forName(arguments[0], false, ClassLoader.getSystemClassLoader());
        try {
            new Driver(new Plan(type), new Grading(type)).run();
        } catch (Malformed malformed) {
            Host.refuse("the jcstress test " + type.getName() + " cannot run: " + malformed.getMessage());
        }
    }

    private void run() throws InterruptedException {
        String outcome = plan.isTermination ? runToTermination() : runActors();
        int declaration = grading.declarationOf(outcome);
        // A char that no actor has set is NUL, which would end the text for the machine.
        Host.conclude(outcome.replace("\0", "\\u0000"), declaration, grading.isError(declaration));
    }

    private String runActors() throws InterruptedException {
        Actor[] actors = new Actor[plan.actors.size()];
        for (int i = 0; i < actors.length; i++) {
            actors[i] = actorFor(plan.actors.get(i));
        }
        for (Actor actor : actors) {
            actor.start();
        }
        for (Actor actor : actors) {
            actor.join();
        }
        if (plan.arbiter != null) {
            Calls.invoke(plan.arbiter, test, argumentsOf(plan.arbiter, null));
        }
        return String.valueOf(result.toString());
    }

    private String runToTermination() {
        int declaration = grading.declarationOf(STALE);
        Host.expectStale(STALE, declaration, grading.isError(declaration));
        Actor actor = actorFor(plan.actors.get(0));
        Object[] arguments = argumentsOf(plan.signal, actor);
        boolean hasFailed = false;
        actor.start();
        try {
            Calls.invoke(plan.signal, test, arguments);
        } catch (Exception failure) {
            hasFailed = true;
        }
        awaitSignalled(actor);
        return hasFailed || actor.hasFailed ? "ERROR" : "TERMINATED";
    }

    /** The machine knows this method by its name. */
    private static void awaitSignalled(Actor actor) {
        try {
            actor.join();
        } catch (InterruptedException leftBySignal) {
            awaitSignalled(actor);
        }
    }

    private Actor actorFor(Method method) {
        Actor actor = new Actor(method, test, plan.isTermination);
        actor.arguments = argumentsOf(method, actor);
        return actor;
    }

    private Object[] argumentsOf(Method method, Thread actor) {
        Class<?>[] types = method.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            arguments[i] = types[i] == Thread.class ? actor : types[i].isInstance(state) ? state : result;
        }
        return arguments;
    }
}
