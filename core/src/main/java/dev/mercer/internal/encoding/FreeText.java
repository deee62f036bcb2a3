package dev.mercer.internal.encoding;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.table.TextColumn;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells sentences, and names of several words, from identifiers, codes and categories. It finds words roughly, so that
 * a table without text never waits for the tokeniser's dictionaries.
 */
public final class FreeText {
    /** Fewer different cells teach little about their words. */
    private static final int LEAST_TEXTS = 50;
    /** A category with this many rows is learned well without its words. */
    private static final int ROWS_PER_CATEGORY = 10;
    /** More than a first name and a surname. */
    private static final double LEAST_MEAN_WORDS = 2.25;
    /** The least share of the words that are in another cell too. Those of random codes are not. */
    private static final double LEAST_SHARED = 0.3;

    private static final int CELLS_READ = 1000;
    private static final int CHARACTERS_READ = 500;
    private static final Pattern GAP = Pattern.compile("[\\s\\p{Z}]+");
    /** Letters, perhaps with punctuation at the ends. Short ones in ASCII are as likely a code. */
    private static final Pattern WORD =
            Pattern.compile("\\p{P}*+([a-z]{3,}+|(?=.*\\P{ASCII})[\\p{L}\\p{M}]{2,}+)\\p{P}*+");

    private FreeText() {}

    public static boolean fills(TextColumn column) {
        boolean[] seen = new boolean[column.labels().size()];
        if (seen.length < LEAST_TEXTS) {
            return false;
        }
        int present = 0;
        for (int row = 0; row < column.rows(); row++) {
            if (!column.missing(row)) {
                present++;
                seen[column.code(row)] = true;
            }
        }
        int[] codes = Indices.where(seen.length, code -> seen[code]);
        if (codes.length < LEAST_TEXTS || present >= (long) ROWS_PER_CATEGORY * codes.length) {
            return false;
        }
        int read = Math.min(codes.length, CELLS_READ);
        Map<String, Integer> cellsWith = new HashMap<>();
        for (long i = 0; i < read; i++) {
            String cell = column.labels().get(codes[(int) (i * codes.length / read)]);
            new HashSet<>(words(cell)).forEach(word -> cellsWith.merge(word, 1, Integer::sum));
        }
        int words = cellsWith.values().stream().mapToInt(Integer::intValue).sum();
        long lone = cellsWith.values().stream().filter(cells -> cells == 1).count();
        return words >= LEAST_MEAN_WORDS * read && words - lone >= LEAST_SHARED * words;
    }

    private static List<String> words(String cell) {
        List<String> words = new ArrayList<>();
        String start = cell.substring(0, Math.min(cell.length(), CHARACTERS_READ));
        for (String piece : GAP.split(start.toLowerCase(Locale.ROOT), -1)) {
            if (piece.chars().anyMatch(FreeText::takesNoSpaces)) {
                // There, two characters pass for a word.
                for (int i = 0; i + 2 <= piece.length(); i += 2) {
                    if (takesNoSpaces(piece.charAt(i))) {
                        words.add(piece.substring(i, i + 2));
                    }
                }
            } else {
                Matcher word = WORD.matcher(piece);
                if (word.matches()) {
                    words.add(word.group(1));
                }
            }
        }
        return words;
    }

    private static boolean takesNoSpaces(int character) {
        return character > 0x7F
                && switch (UnicodeScript.of(character)) {
                    case HAN, HIRAGANA, KATAKANA, THAI, LAO, KHMER, MYANMAR -> true;
                    default -> false;
                };
    }
}
