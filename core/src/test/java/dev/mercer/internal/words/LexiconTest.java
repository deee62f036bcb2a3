package dev.mercer.internal.words;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import java.util.List;
import org.junit.jupiter.api.Test;

class LexiconTest {
    private final Tokeniser tokeniser = new Tokeniser();

    /** scikit-learn 1.9.1: {@code TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)} on these texts. */
    @Test
    void givesTheVectorsOfScikitLearn() {
        List<String> texts = List.of(
                "good soft fabric", "not good not soft", "soft fabric runs small", "runs small not good", "lovely");
        Lexicon lexicon = Lexicon.of(0, texts, 100);
        DensePoints points = Points.of(new Matrix(5, 1)).withText(0, texts);

        assertThat(lexicon.terms())
                .containsExactly(
                        "good", "soft", "fabric", "not", "not good", "runs", "runs small", "small", "soft fabric");
        double[] expected = {
            0.3624590370720608, 0.3624590370720608, 0, 0.7393129058065506, 0.43665011187158015, 0, 0, 0, 0
        };
        assertThat(lexicon.vector(points, 1, tokeniser).row(0)).containsExactly(expected, within(1e-14));
        assertThat(lexicon.vector(points, 4, tokeniser).row(0)).containsOnly(0);
        assertThat(Lexicon.of(0, texts, 2).terms()).containsExactly("good", "soft");
    }

    @Test
    void pairsStopAtPunctuation() {
        assertThat(tokeniser.terms("Don’t buy, 3.5 stars 👎"))
                .containsExactly("don't", "buy", "don't buy", "3.5", "stars", "3.5 stars", "👎", "stars 👎");
    }

    @Test
    void caseAndUnicodeFormHaveNoSay() {
        assertThat(tokeniser.terms("CAFE\u0301, Straße, ХОРОШО, ＡＢＣ"))
                .containsExactly("café", "strasse", "хорошо", "abc");
    }

    @Test
    void findsWordsWhereThereAreNoSpaces() {
        assertThat(tokeniser.terms("我们喜欢北京")).contains("我们", "喜欢", "北京", "喜欢 北京");
        assertThat(tokeniser.terms("อาหารอร่อย")).contains("อาหาร", "อร่อย");
    }
}
