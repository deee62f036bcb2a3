package dev.mercer.cli.bound;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.cli.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class BoundCommandTest {
    private static final List<String> COVERS = List.of(
            "ball --N 3 --R 1 --outputs 2",
            "finite --count 9",
            "homogeneous --n 2 --degree 3 --R 1",
            "power --R 1 --C 1 --ell 2",
            "sobolev --n 2 --s 3 --R 1 --C 1",
            "theorem-d --n 2 --h 5 --R 1 --C 1",
            "torus --n 2 --s 3 --R 1",
            "gaussian --n 2 --c 1 --r 1 --R 1",
            "multiquadric --n 2 --side 1 --c 1 --power 0.5 --R 1",
            "radial --n 2 --side 1 --phi0 1 --slope0 1 --R 1",
            "kernel --kernel periodic-sobolev --order 2 --R 1");

    private static final List<String> KERNELS = List.of(
            "--kernel laplacian --s 0.5 --L 1",
            "--kernel cauchy --s 0.5 --L 1",
            "--kernel polynomial --d 2 --degree 3 --c 1 --r 1",
            "--kernel min",
            "--kernel periodic-sobolev --order 2",
            "--kernel periodic-gaussian --d 2 --s 0.5 --v 3",
            "--kernel periodic-laplacian --d 1 --s 0.5 --v 3",
            "--kernel periodic-cauchy --s 0.5 --v 3",
            "--kernel bounded --kappa 1",
            "--spectrum poly --alpha 2 --beta 1",
            "--spectrum exppoly --alpha 1 --beta 1 --p 0.5",
            "--spectrum list --mu 1 --mult 2",
            "--spectrum eigenvalues --lambda 1 --Ck 2");

    private static Run bound(String words) {
        return mercer((Object[]) ("bound " + words).split(" ", -1));
    }

    private static List<String> uses() {
        List<String> uses = new ArrayList<>(new Catalogue()
                .bounds.stream().map(bound -> bound.name + " " + bound.example).toList());
        COVERS.forEach(cover -> uses.add("theorem-c --M 2 --m 1e9 --delta 0.05 --cover " + cover));
        KERNELS.forEach(kernel -> uses.add("entropy --R 1 --epsilon 0.1 --m 1e4 " + kernel));
        return uses;
    }

    @Test
    void listsEveryBoundWithItsCitationAndGivesEachAHelp() {
        String list = mercer("bound").succeeded().out();
        for (Bound bound : new Catalogue().bounds) {
            assertThat(list.replaceAll("\\s+", " "))
                    .contains(bound.name + " " + bound.sentence + " [" + bound.citation + "]");
            assertThat(bound(bound.name + " --help").succeeded().out()).contains("Assumes", bound.example);
        }
    }

    @Test
    void everyExampleGivesAnAnswerThatSaysSomething() {
        for (String use : uses()) {
            assertThat(bound(use + " --explain").succeeded().out())
                    .as(use)
                    .contains("Assumes")
                    .doesNotContain("unknown", "vacuous here");
            assertThat(bound(use + " --json").json("vacuous")).isEqualTo(false);
        }
    }

    @Test
    void solvesForWhicheverIsLeftOut() {
        assertThat(bound("theorem-a --M 1 --variance 0.25 --epsilon 0.05 --delta 0.05 --json")
                        .json("m"))
                .isEqualTo(787);
        assertThat(bound("hoeffding --M 0.5 --m 1000 --delta 0.05 --json").number("epsilon"))
                .isCloseTo(Math.sqrt(Math.log(40) / 2000), within(1e-13));
        assertThat(bound("hoeffding --json --M=0.5 --m 1000 --epsilon 0.05").number("delta"))
                .isCloseTo(2 * Math.exp(-5), within(1e-13));
        assertThat(bound("theorem-c-star --M 2 --cover ball --N 3 --R 1 --epsilon 0.1 --delta 0.05 --json")
                        .number("m"))
                .isEqualTo(Math.ceil(11_520 * (3 * Math.log(1920) + Math.log(20))));
        assertThat(bound("theorem-c-star --y-max 1 --cover ball --N 3 --R 1 --epsilon 0.1 --delta 0.05 --json")
                        .number("M"))
                .isEqualTo(2);
    }

    @Test
    void aRangeGivesATableThatMarksWhatIsVacuous() {
        String use = "theorem-c-star --M 2 --cover ball --N 3 --R 1 --m 1e2..1e8 --delta 0.05";
        assertThat(bound(use).succeeded().out())
                .containsPattern("100 +[0-9.]+ +vacuous")
                .containsPattern("100,000,000 +0\\.000[0-9]+\n");
        assertThat((List<?>) bound(use + " --json").json("table")).hasSize(7);
        assertThat(Sweep.parse("N", "1..4").values()).containsExactly(1.0, 2.0, 3.0, 4.0);
        assertThat(Sweep.parse("epsilon", "0.1..0.5:5").values()).containsExactly(0.1, 0.2, 0.3, 0.4, 0.5);
        assertThat(Sweep.parse("delta", "0.1..1e-3").values()).containsExactly(0.1, 0.01, 0.001);
    }

    @Test
    void refusalsNameTheAssumptionOrTheOption() {
        Map.ofEntries(
                        Map.entry("theorem-c-star --M 1 --cover finite --count 9 --m 100 --delta 0.1", "H is convex"),
                        Map.entry("covering --cover torus --n 4 --s 2 --R 1 --eta 0.1", "s > n/2"),
                        Map.entry("covering --cover power --ell 2 --R 1 --eta 0.1", "the paper gives no value"),
                        Map.entry("approximation --theorem 6 --r 1 --Q 1 --R 1", "0 < r < s"),
                        Map.entry("hoeffding --M 1 --m 10 --delta 1", "delta lies strictly between 0 and 1"),
                        Map.entry("hoeffding --M 1 --m 0.5 --delta 0.1", "m is a whole number"),
                        Map.entry("hoeffding --M NaN --m 10 --delta 0.1", "--M takes a finite number"),
                        Map.entry("hoeffding --M 1 --m 10", "exactly two of"),
                        Map.entry("hoeffding --m 1 --m 10 --delta 0.1", "Capitals matter"),
                        Map.entry("srm --Q 2", "did you mean --q <the ratio of each radius"),
                        Map.entry("srm --R 2", "no option '--R'; see 'mercer bound srm --help'"),
                        Map.entry("hoeffding --M --m 10 --delta 0.1", "needs --M <a bound on the distance"),
                        Map.entry("hoeffding --M 1 --m 10 --delta 0.1 --one-sided=false", "without 'false'"),
                        Map.entry("hoeffding --M 1..2 --m 1..9 --delta 0.1", "only one option can be a range"),
                        Map.entry("covering --cover ball --N 2 --r 1 --R 1 --eta 0.1", "--r plays no part"),
                        Map.entry(
                                "entropy --kernel periodic-cauchy --d 2 --s 1 --v 3 --R 1 --epsilon 0.1", "integrable"),
                        Map.entry("entropy --spectrum eigenvalues --lambda 1,0.5 --R 1 --epsilon 0.1", "--Ck"),
                        Map.entry(
                                "proposition-7 --alpha 0.2 --M 2 --cover kernel --spectrum poly --beta 1 --R 1 --m 9 --delta 0.1",
                                "would be both"),
                        Map.entry("hoefding", "is not a bound"))
                .forEach((use, message) -> assertThat(bound(use).refusal()).contains(message));
    }

    @Test
    void extremeValuesGiveANumberOrVacuousOrARefusal() {
        for (String use : uses()) {
            String[] words = (use.startsWith("learning-curve") ? use + " --route series-direct" : use).split(" ", -1);
            for (int i = 2; i < words.length; i++) {
                if (Character.isDigit(words[i].charAt(0))) {
                    for (String extreme : List.of("1e-300", "1000", "1e18", "1e300", "0", "-1")) {
                        String[] changed = words.clone();
                        changed[i] = extreme;
                        assertSound(String.join(" ", changed));
                    }
                }
            }
        }
    }

    private static void assertSound(String use) {
        Run run = bound(use + " --explain");
        assertThat(run.status()).as(use + ": " + run.err()).isIn(0, 2);
        assertThat(run.out() + run.err()).as(use).doesNotContain("NaN", " unknown ", "9,223,372");
        if (!run.out().contains("vacuous here")) {
            assertThat(run.out().lines().limit(2)).as(use).noneMatch(line -> line.contains(" infinity"));
        }
    }
}
