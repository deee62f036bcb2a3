package dev.mercer.internal.io.headers;

import dev.mercer.internal.io.types.Cells;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a word such as Total at either end of a cell. Every cell of a file is tried, so most are ruled out by a table. */
final class TotalWords {
    /** What SQL prints where a total has no label. */
    static final String NULL = "null";

    private static final Set<String> WORDS = new HashSet<>(Cells.TOTALS);
    private static final int LONGEST = Short.SIZE - 1;
    private static final int PAIRS = 1 << 10;

    /** The pairs of letters that start a word, and those that end one. */
    private static final boolean[] STARTS = new boolean[PAIRS];

    private static final boolean[] ENDS = new boolean[PAIRS];

    /** For each first and last letter, the words' lengths as bits. */
    private static final short[] LENGTHS = new short[PAIRS];

    static {
        WORDS.addAll(List.of("all", NULL));
        for (String word : WORDS) {
            int last = word.length() - 1;
            STARTS[pair(word.charAt(0), word.charAt(Math.min(last, 1)))] = true;
            ENDS[pair(word.charAt(Math.max(last - 1, 0)), word.charAt(last))] = true;
            ENDS[pair(word.charAt(last), ':')] = true;
            LENGTHS[pair(word.charAt(0), word.charAt(last))] |= (short) (1 << word.length());
        }
    }

    private TotalWords() {}

    /** A letter's last five bits are the same in either case. */
    private static int pair(char first, char second) {
        return ((first & 31) << 5) | (second & 31);
    }

    /** False for nearly every cell that has no such word. */
    static boolean mayBeIn(char[] chars, int from, int to) {
        return to - from > 1
                && (chars[from] | chars[to - 1]) >= '@'
                && (STARTS[pair(chars[from], chars[from + 1])] || ENDS[pair(chars[to - 2], chars[to - 1])]);
    }

    /** The word, in lower case, or null. */
    static @Nullable String in(char[] chars, int from, int to) {
        if (!mayBeIn(chars, from, to)) {
            return null;
        }
        int end = from;
        while (end < to && end - from <= LONGEST && chars[end] >= 'A') {
            end++;
        }
        String first = word(chars, from, end);
        if (first != null || end == to) {
            return first;
        }
        end = chars[to - 1] == ':' ? to - 1 : to;
        int start = end;
        while (start > from && end - start <= LONGEST && chars[start - 1] >= 'A') {
            start--;
        }
        return word(chars, start, end);
    }

    private static @Nullable String word(char[] chars, int from, int to) {
        if (from == to || (LENGTHS[pair(chars[from], chars[to - 1])] & (1 << (to - from))) == 0) {
            return null;
        }
        String word = new String(chars, from, to - from).toLowerCase(Locale.ROOT);
        return WORDS.contains(word) ? word : null;
    }
}
