package dev.mercer.internal.text;

/** Sizes of memory in words. */
public final class Bytes {
    private Bytes() {}

    /** Such as {@code 640 MB} or {@code 2.5 GB}, rounded up. */
    public static String describe(double bytes) {
        long megabytes = (long) Math.ceil(bytes / (1 << 20));
        long tenths = (long) Math.ceil(megabytes / 102.4);
        return megabytes < 1024 ? megabytes + " MB" : tenths / 10 + "." + tenths % 10 + " GB";
    }
}
