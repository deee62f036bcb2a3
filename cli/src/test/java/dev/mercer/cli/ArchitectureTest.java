package dev.mercer.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The arrows of docs/architecture.md. Maven holds those between modules. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.mercer");

    @ParameterizedTest
    @CsvSource({
        "numeric, kernel solver table tuning certificate internal model",
        "kernel, solver table tuning certificate internal model",
        "solver, table tuning certificate internal model",
        "table, kernel solver tuning certificate internal model",
        "tuning, certificate internal model",
        "certificate, kernel solver table tuning internal model",
        "internal.dependence, kernel solver tuning model"
    })
    void packagesUseOnlyThoseBelowThem(String user, String forbidden) {
        String[] packages = Arrays.stream(forbidden.split(" ", -1))
                .map(name -> "dev.mercer." + name + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("dev.mercer." + user + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages)
                .check(CLASSES);
    }

    @Test
    void nativeAndVectorCodeStayInTheNumericPackage() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.mercer.numeric")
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
}
