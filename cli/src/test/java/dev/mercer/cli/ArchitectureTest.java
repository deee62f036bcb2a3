package dev.mercer.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.mercer.io.TableStream;
import dev.mercer.model.Assessment;
import dev.mercer.model.Contest;
import dev.mercer.model.Evaluation;
import dev.mercer.model.Model;
import dev.mercer.model.Outlook;
import dev.mercer.model.Watch;
import dev.mercer.table.Table;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The arrows of docs/architecture.md. Maven holds those between modules. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.mercer");

    @Test
    void noPackageDependsOnItself() {
        slices().matching("dev.mercer.(**)").should().beFreeOfCycles().check(CLASSES);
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
}
