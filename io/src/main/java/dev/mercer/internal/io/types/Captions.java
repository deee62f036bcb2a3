package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Unit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Units that a file gives outside the cells' text: in a row under the header, or in a sheet's number format. */
public final class Captions {
    /** The numbers of the built-in formats of percentages in ECMA-376. */
    private static final int WHOLE_PERCENT = 9;

    private static final int DECIMAL_PERCENT = 10;

    /** A format's parts. The groups hold the text that it shows; padding, colours and locales show none. */
    private static final Pattern PART =
            Pattern.compile("\"([^\"]*)\"|\\\\(.)|\\[\\$([^-\\]]*)[^\\]]*]|(\\p{Sc})|\\[[^\\]]*]|[_*].|.");

    /** A comma after the last digit shows thousands, so the text beside it is about the display alone. */
    private static final Pattern ABBREVIATED = Pattern.compile("[0#],(?![0#])");

    private Captions() {}

    /** The unit that a caption such as {@code (kg)} names. Under a percent sign, 12 stays 12: that is not 12%. */
    public static Unit of(String caption) {
        String sign = caption.replaceAll("[\\p{Z}()\\[\\]+-]", "");
        return new Unit(sign.equals("%") ? "percent" : sign, false);
    }

    /** The unit that a number format shows beside a positive number. */
    public static Unit ofFormat(int id, @Nullable String format) {
        boolean percent = id == WHOLE_PERCENT || id == DECIMAL_PERCENT;
        StringBuilder shown = new StringBuilder();
        Matcher part =
                PART.matcher(format == null || ABBREVIATED.matcher(format).find() ? "" : format);
        while (part.find() && !part.group().equals(";")) {
            percent |= part.group().equals("%");
            for (int group = 1; group <= part.groupCount(); group++) {
                shown.append(part.group(group) == null ? "" : part.group(group));
            }
        }
        return percent ? new Unit("%", true) : of(shown.toString());
    }
}
