package dev.mercer.internal.dependence;

import dev.mercer.internal.columns.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** What a column's name suggests about it. */
public final class ColumnNames {
    private static final Set<String> DATES = set("ts timestamp date datetime epoch datum fecha");
    private static final Set<String> TIMES =
            set("t time times period step timestep year yr quarter month week day hour minute second zeit jahr");

    private static final Set<String> STEPS = set("period step timestep quarter month week day");

    /** Such a date describes a person, and does not say when the row was observed. */
    private static final Set<String> BIRTH = set("birth born dob birthday");

    private static final Set<String> IDENTIFIERS = set("id uid uuid guid qid");
    private static final Set<String> COUNTERS = set("index idx row rownum record serial seq no nr");
    private static final Set<String> NUMBERINGS = set("no nr num number code key name ref");
    private static final Set<String> UNITS = set(
            "patient subject participant person individual respondent user customer"
                    + " client member account household family student employee player speaker author animal device machine"
                    + " sensor vehicle product store shop site station school hospital company firm batch session group cluster");

    private ColumnNames() {}

    /** Whether the column may say when a row was observed. */
    public static boolean suggestsTime(String name) {
        return suggestsDate(name) || !Collections.disjoint(words(name), TIMES);
    }

    /** Whether the column may name what several rows are about, as {@code patient} or {@code order_id} does. */
    public static boolean namesUnit(String name) {
        List<String> words = words(name);
        String last = words.get(words.size() - 1);
        return IDENTIFIERS.contains(last)
                || words.get(0).equals("id")
                || UNITS.contains(last.endsWith("id") ? last.substring(0, last.length() - 2) : last)
                || (NUMBERINGS.contains(last) && !Collections.disjoint(words, UNITS));
    }

    static boolean namesRow(String name) {
        List<String> words = words(name);
        boolean counts = COUNTERS.contains(words.get(0))
                && (words.size() == 1 || (words.size() == 2 && NUMBERINGS.contains(words.get(1))));
        return counts || namesUnit(name);
    }

    static boolean suggestsDate(String name) {
        return !Collections.disjoint(words(name), DATES);
    }

    /** Whether the name is that of a running count of time and no more, as {@code week} or {@code day_no} is. */
    static boolean countsTime(String name) {
        List<String> words = new ArrayList<>(words(name));
        words.removeIf(word -> NUMBERINGS.contains(word) || COUNTERS.contains(word) || IDENTIFIERS.contains(word));
        return words.size() == 1 && STEPS.contains(words.get(0));
    }

    static boolean suggestsBirth(String name) {
        return !Collections.disjoint(words(name), BIRTH);
    }

    /** The runs of letters, also parted where a capital follows a small letter; one empty word if there are none. */
    private static List<String> words(String name) {
        List<String> words = new ArrayList<>();
        for (int start = 0, end = 0; end <= name.length(); end++) {
            boolean isLetter = end < name.length() && Character.isLetter(name.charAt(end));
            boolean isHump = isLetter
                    && end > start
                    && Character.isUpperCase(name.charAt(end))
                    && Character.isLowerCase(name.charAt(end - 1));
            if (!isLetter || isHump) {
                if (end > start) {
                    words.add(Names.key(name.substring(start, end)));
                }
                start = isHump ? end : end + 1;
            }
        }
        return words.isEmpty() ? List.of("") : words;
    }

    private static Set<String> set(String words) {
        return Set.of(words.split(" ", -1));
    }
}
