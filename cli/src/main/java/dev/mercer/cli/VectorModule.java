package dev.mercer.cli;

/**
 * Makes the Vector API available to a running virtual machine. {@code --add-modules} would do the same, but prints a
 * warning that no flag turns off, and makes every start resolve the module graph afresh.
 */
final class VectorModule implements Runnable {
    private static boolean tried;

    private VectorModule() {}

    /** Starts {@link #load} in the background. */
    static void preload() {
        new Thread(new VectorModule(), "mercer-vectors").start();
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
    }
}
