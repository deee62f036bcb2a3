package dev.mercer.cli.report;

import dev.mercer.cli.print.Json;
import java.util.List;
import java.util.Locale;

/**
 * A figure, which {@code charts.js} draws.
 *
 * @param size the style class of its {@link Size}
 * @param data what to draw, as JSON
 */
record Chart(String title, String caption, String size, List<Key> keys, String data) {
    /** The share of the page's width that a chart takes, where the screen is wide enough. */
    enum Size {
        THIRD,
        HALF,
        FULL
    }

    /** One entry of the legend; {@code mark} and {@code colour} are style classes. */
    record Key(String label, String mark, String colour) {}

    Chart(String title, String caption, Size size, List<Key> keys, Json data) {
        this(title, caption, word(size), keys, data.toString());
    }

    /** A constant's name in the style sheet and the script. */
    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
