package dev.mercer.internal.words;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.List;

/** Splits text by Unicode's rules for words (UAX #29), and by ICU's dictionaries where a script has no spaces. */
public final class Tokeniser {
    /** The rest of a longer text is not read. */
    public static final int MOST_CHARACTERS = 20_000;

    private final Normalizer2 folding = Normalizer2.getNFKCCasefoldInstance();
    /** It has state, so a tokeniser serves one thread. */
    private final BreakIterator breaks = BreakIterator.getWordInstance(ULocale.ROOT);

    /**
     * The words, numbers and emoji of a text, without their case or Unicode form, and each pair of them that has no
     * punctuation between, joined by a space.
     */
    List<String> terms(String text) {
        String plain = folding.normalize(text.substring(0, Math.min(text.length(), MOST_CHARACTERS)))
                .replace('’', '\'');
        breaks.setText(plain);
        List<String> terms = new ArrayList<>();
        String previous = "";
        for (int from = 0, to = breaks.next(); to != BreakIterator.DONE; from = to, to = breaks.next()) {
            int first = plain.codePointAt(from);
            if (breaks.getRuleStatus() >= BreakIterator.WORD_NONE_LIMIT
                    || Character.getType(first) == Character.OTHER_SYMBOL) {
                String word = plain.substring(from, to);
                terms.add(word);
                if (!previous.isEmpty()) {
                    terms.add(previous + " " + word);
                }
                previous = word;
            } else if (!Character.isWhitespace(first)) {
                previous = "";
            }
        }
        return terms;
    }
}
