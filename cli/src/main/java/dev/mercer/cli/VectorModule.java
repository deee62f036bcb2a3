package dev.mercer.cli;

import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.Warmup;

/**
 * Makes the Vector API available to a running virtual machine. {@code --add-modules} would do the same, but prints a
 * warning that no flag turns off, and makes every start resolve the module graph afresh.
 */
final class VectorModule implements Runnable {
    private static boolean tried;

    private final boolean predicts;

    private VectorModule(boolean predicts) {
        this.predicts = predicts;
    }

    /** Starts {@link #load} in the background, and then the JIT on the loops of a command that {@code predicts}. */
    static void preload(boolean predicts) {
        Thread thread = new Thread(new VectorModule(predicts), "mercer-vectors");
        thread.setDaemon(true);
        thread.start();
    }

    /** Calls, once, what the JDK itself calls for an agent's module; the jar's manifest exports it to us. */
    static synchronized void load() {
        try {
            if (!tried) {
                tried = true;
                Class.forName("jdk.internal.module.Modules")
                        .getMethod("loadModule", String.class)
                        .invoke(null, "jdk.incubator.vector");
            }
        } catch (ReflectiveOperationException e) {
            // A runtime without the module: the numeric backend says so, and uses its scalar loops.
        }
    }

    @Override
    public void run() {
        load();
        if (predicts) {
            Warmup.product(Loops.doubles());
        }
    }
}
