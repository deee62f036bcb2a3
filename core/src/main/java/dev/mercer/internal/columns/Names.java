package dev.mercer.internal.columns;

import dev.mercer.numeric.InputException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A list of names that is searched as people type: an exact match first, then one that ignores letter case, spaces and
 * Unicode forms, provided that only one name matches so.
 */
public final class Names {
    /** The index of a name that is not in the list. */
    public static final int ABSENT = -1;

    private static final int SEVERAL = -2;
    private static final int LONGEST_QUOTE = 60;
    private static final int MOST_LISTED = 12;

    private final List<String> names;
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> loose = new HashMap<>();

    public Names(List<String> names) {
        this.names = List.copyOf(names);
        for (int i = 0; i < names.size(); i++) {
            exact.putIfAbsent(names.get(i), i);
            String key = key(names.get(i));
            loose.put(key, loose.containsKey(key) ? SEVERAL : i);
        }
    }

    public List<String> list() {
        return names;
    }

    /** The index of the name that {@code wanted} matches, or {@link #ABSENT}. */
    public int indexOf(String wanted) {
        Integer index = exact.get(wanted);
        return index != null ? index : Math.max(loose.getOrDefault(key(wanted), ABSENT), ABSENT);
    }

    /** The index of a column that {@code source} must have; the error suggests the nearest name. */
    public int require(String wanted, String source) {
        int index = indexOf(wanted);
        if (index == ABSENT) {
            throw new InputException(source + " has no column " + quoted(wanted) + "; " + advice(wanted));
        }
        return index;
    }

    /** The indices of columns that {@code source} must have. No column serves for two of them. */
    public int[] requireAll(List<String> wanted, String source) {
        int[] found = new int[wanted.size()];
        int[] claims = new int[names.size()];
        List<String> absent = new ArrayList<>();
        for (int i = 0; i < found.length; i++) {
            found[i] = indexOf(wanted.get(i));
            if (found[i] != ABSENT) {
                claims[found[i]]++;
            }
        }
        for (int i = 0; i < found.length; i++) {
            if (found[i] == ABSENT || (claims[found[i]] > 1 && !exact.containsKey(wanted.get(i)))) {
                absent.add(wanted.get(i));
            }
        }
        if (absent.isEmpty()) {
            return found;
        }
        List<String> spare = IntStream.range(0, claims.length)
                .filter(i -> claims[i] == 0)
                .mapToObj(names::get)
                .toList();
        int nearest = new Names(spare).nearest(absent.get(0));
        String advice = nearest == ABSENT ? "it has " + listed(names) : "is it " + quoted(spare.get(nearest)) + "?";
        throw new InputException(source + " has no column" + (absent.size() > 1 ? "s " : " ") + listed(absent)
                + ", which the model needs; " + advice);
    }

    /** What to tell someone whose name matched nothing: the nearest name, or else the list. */
    public String advice(String wanted) {
        int nearest = nearest(wanted);
        return nearest == ABSENT ? "it has " + listed(names) : "did you mean " + quoted(names.get(nearest)) + "?";
    }

    /** The index of the name that {@code wanted} is most likely a slip for, or {@link #ABSENT}. */
    public int nearest(String wanted) {
        String key = key(wanted);
        int nearest = ABSENT;
        int least = Math.max(2, key.length() / 3) + 1;
        for (int i = 0; i < names.size(); i++) {
            String other = key(names.get(i));
            boolean part = Math.min(key.length(), other.length()) >= 3 && (other.contains(key) || key.contains(other));
            int edits = Math.abs(key.length() - other.length()) < least ? edits(key, other) : least;
            edits = part ? Math.min(edits, 2) : edits;
            if (edits < least && edits < Math.max(key.length(), other.length())) {
                nearest = i;
                least = edits;
            }
        }
        return nearest;
    }

    /** Levenshtein's distance. */
    private static int edits(String from, String to) {
        int[] costs = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = costs[0]++;
            for (int j = 1; j < costs.length; j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replaced, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[to.length()];
    }

    /** What is left of a name without its case, spaces, underscores, invisible marks, final stop and Unicode form. */
    public static String key(String name) {
        boolean ascii = true;
        for (int i = 0; ascii && i < name.length(); i++) {
            ascii = name.charAt(i) < 0x80;
        }
        String plain =
                ascii ? name : Normalizer.normalize(name, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT);
        String lower = plain.toLowerCase(Locale.ROOT);
        StringBuilder key = new StringBuilder(lower.length());
        boolean gap = false;
        // NumPy and many instruments write the header as a comment.
        for (int i = lower.startsWith("# ") ? 2 : 0; i < lower.length(); i++) {
            char c = lower.charAt(i);
            if (c == '_' || blank(c)) {
                gap = true;
            } else {
                // A gap between digits stays: 1_23 and 12_3 are different things.
                if (gap && Character.isDigit(c) && !key.isEmpty() && Character.isDigit(key.charAt(key.length() - 1))) {
                    key.append(' ');
                }
                gap = false;
                key.append(c == '’' || c == '‘' ? '\'' : c == '–' || c == '−' ? '-' : c);
            }
        }
        // A full stop after a word is how someone ended it, and no part of it.
        int end = key.length();
        boolean stop = end > 1 && key.charAt(end - 1) == '.' && Character.isLetter(key.charAt(end - 2));
        return key.substring(0, stop ? end - 1 : end);
    }

    /** Whether a character shows as nothing or as a gap. */
    public static boolean blank(char c) {
        return c < 0x80 ? c <= ' ' : Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT;
    }

    /** Text that is safe on a terminal: control characters and changes of direction are spelled out. */
    public static String printable(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069)) {
                safe.append('\\').append('u').append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }

    /** A user's name or cell for a message: printable, cut short if long, and in quotes. */
    public static String quoted(String text) {
        String cut = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return "'" + printable(cut) + "'";
    }

    /** The first few of these, quoted, and a count of the rest. */
    public static String listed(List<String> names) {
        String text = names.stream().limit(MOST_LISTED).map(Names::quoted).collect(Collectors.joining(", "));
        return names.size() > MOST_LISTED ? text + " and " + (names.size() - MOST_LISTED) + " more" : text;
    }
}
