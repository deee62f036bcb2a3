package dev.mercer.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.mercer.compatibility.ApiRecord;
import dev.mercer.io.TableStream;
import dev.mercer.model.Assessment;
import dev.mercer.model.Contest;
import dev.mercer.model.Evaluation;
import dev.mercer.model.Model;
import dev.mercer.model.Outlook;
import dev.mercer.model.Watch;
import dev.mercer.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The arrows of docs/architecture.md. Maven holds those between modules. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.mercer");

    private static final List<String> LIBRARIES = List.of("core", "io", "theory");
    private static final List<String> MODULES = List.of("core", "io", "theory", "cli", "spark", "bench");

    private static final Pattern STRING_OR_COMMENT =
            Pattern.compile("(?s)\"\"\".*?\"\"\"|\"(?:[^\"\\\\]++|\\\\.)*+\"|'\\\\?.'|//[^\\n]*|/\\*.*?\\*/");
    private static final Pattern OPTION = Pattern.compile("--(?!add-modules)[A-Za-z]");

    /** The manual names none of these, though it may name an overload, which {@code api.txt} then holds. */
    private static final String PLUMBING = """
            Assessment.new Assessment.remarks AssumptionException.new Column.Continuous.within ColumnType.describe
            Contest.new Contest.remarks DateColumn.new Field.new Field.notation Field.unit
            InputException.new InputException.note Learned.new Learned.remarks Learned.withRemarks Metric.term
            Model.design Model.encoder Model.imported Model.uncertainty NumberColumn.new Outcomes.in Outcomes.new
            Outcomes.units Outlook.curve Outlook.new Outlook.points Outlook.remarks Predictions.surprises
            Problem.design Problem.embargo Recipe.Member.link Recipe.Member.new Ridge.sizes RidgeProblem.against
            RidgeProblem.factor Schema.aliases Schema.new Search.minimumOfWhole SupportVectorClassifier.new
            SupportVectorClassifier.training SupportVectorRegressor.new SupportVectorRegressor.training Table.new
            Table.remarks Table.schema TableStream.remarks Target.response TextColumn.in Trainer.prepare TrainingSet.new
            TrainingSet.sampling Watch.Inputs.new Watch.Inputs.remarks Watch.Status.new Watch.Status.remarks
            """;

    @Test
    void noPackageDependsOnItself() {
        slices().matching("dev.mercer.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void nothingElseInCoreDependsOnModel() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.mercer.model", "..io..", "..theory..", "..cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.mercer.model")
                .check(CLASSES);
    }

    @Test
    void noPackageHasOverThirtyFiles() throws IOException {
        assertThat(sources(MODULES).stream().collect(groupingBy(Path::getParent, counting())))
                .allSatisfy(
                        (folder, files) -> assertThat(files).as("%s", folder).isLessThanOrEqualTo(30));
    }

    @Test
    void noClassNameIsUsedTwice() throws IOException {
        Set<String> seen = new HashSet<>();
        assertThat(sources(MODULES).stream()
                        .map(file -> file.getFileName().toString())
                        .filter(name -> !name.equals("package-info.java") && !seen.add(name)))
                .as("names used again; the released manual names both types called Basis")
                .containsExactly("Basis.java");
    }

    @Test
    void theLibrariesSpellNoOptionOfTheCommand() throws IOException {
        for (Path file : sources(LIBRARIES)) {
            assertThat(STRING_OR_COMMENT
                            .matcher(Files.readString(file))
                            .results()
                            .map(MatchResult::group))
                    .as("the strings of %s", file)
                    .noneMatch(text ->
                            text.startsWith("\"") && OPTION.matcher(text).find());
        }
    }

    /** A member that the manual names is not plumbing: give it a signature of API types, and leave this list alone. */
    @Test
    void onlyKnownPlumbingMentionsAnInternalType() throws IOException, ClassNotFoundException {
        Set<String> plumbing = new TreeSet<>();
        for (String module : LIBRARIES) {
            plumbing.addAll(new ApiRecord(module).plumbing());
        }
        assertThat(plumbing).containsExactlyInAnyOrder(PLUMBING.split("\\s+"));
    }

    @Test
    void nativeAndVectorCodeStayInTheLoops() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.mercer.internal.loops")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.bytedeco..")
                .check(CLASSES);
        noClasses()
                .that()
                .haveSimpleNameNotContaining("Simd")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator..")
                .check(CLASSES);
    }

    @Test
    void theCommandLineWordsNotesForItself() {
        Set<Class<?>> inJavasTerms = Set.of(
                Model.class,
                Assessment.class,
                Evaluation.class,
                Contest.class,
                Outlook.class,
                Watch.Status.class,
                Watch.Inputs.class,
                Table.class,
                TableStream.class);
        noClasses()
                .that()
                .resideInAPackage("dev.mercer.cli..")
                .should()
                .accessTargetWhere(DescribedPredicate.describe(
                        "it is notes()",
                        access -> access.getName().equals("notes")
                                && inJavasTerms.stream().anyMatch(access.getTargetOwner()::isEquivalentTo)))
                .check(CLASSES);
    }

    private static List<Path> sources(List<String> modules) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (String module : modules) {
            try (Stream<Path> files = Files.walk(Examples.ROOT.resolve(module).resolve("src/main/java"))) {
                files.filter(Files::isRegularFile).forEach(sources::add);
            }
        }
        return sources;
    }
}
