package dev.mercer.internal.io.types;

import java.util.Locale;

/** Which letters after a number are powers of a thousand, and not a unit. Beside a currency, all of them are. */
enum Magnitudes {
    /** None, since the column is known to have a unit. */
    NONE(""),
    /** {@code 12.5k} and {@code 1.2M}, but not {@code 5m}, which is metres, or {@code 300 K}. */
    USUAL("kKMBT"),
    /** {@code 1.2m} too, since it stands beside {@code 565k}. */
    ANY_CASE("kKMBTmb");

    private final String letters;

    Magnitudes(String letters) {
        this.letters = letters;
    }

    /** The power of ten that a suffix stands for, or 0. It is {@code attached} if no space comes before it. */
    int power(String suffix, boolean attached, boolean money) {
        boolean abbreviation = money || (attached && suffix.length() == 1 && letters.contains(suffix));
        return this == NONE
                ? 0
                : switch (suffix.toLowerCase(Locale.ROOT)) {
                    case "thousand", "tsd" -> 3;
                    case "million", "millions", "mio", "mln", "mn" -> 6;
                    case "billion", "billions", "bn", "mrd" -> 9;
                    case "trillion" -> 12;
                    case "k" -> abbreviation ? 3 : 0;
                    case "m", "mm" -> abbreviation ? 6 : 0;
                    case "b" -> abbreviation ? 9 : 0;
                    case "t", "tn" -> abbreviation ? 12 : 0;
                    default -> 0;
                };
    }
}
