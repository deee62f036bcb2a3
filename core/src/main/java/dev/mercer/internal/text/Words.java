package dev.mercer.internal.text;

import java.math.BigDecimal;

/** Small pieces of the sentences in notes and errors. */
public final class Words {
    private Words() {}

    public static String rows(long count) {
        return count(count, "row");
    }

    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** A setting such as 0.995, exactly, as 99.5%. */
    public static String percent(double share) {
        return BigDecimal.valueOf(share).movePointRight(2).toPlainString() + "%";
    }

    /** The name of a quantile's column, such as {@code q0.9}. */
    public static String quantile(double share) {
        return "q" + BigDecimal.valueOf(share).stripTrailingZeros().toPlainString();
    }

    /** A size such as {@code 640 MB} or {@code 2.5 GB}, rounded up. */
    public static String bytes(double bytes) {
        long megabytes = (long) Math.ceil(bytes / (1 << 20));
        long tenths = (long) Math.ceil(megabytes / 102.4);
        return megabytes < 1024 ? megabytes + " MB" : tenths / 10 + "." + tenths % 10 + " GB";
    }
}
