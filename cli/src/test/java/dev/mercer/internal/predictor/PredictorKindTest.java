package dev.mercer.internal.predictor;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.mercer.solver.Predictor;
import java.lang.reflect.Modifier;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;

/** It stands in this module, which sees the predictors of all those below it. */
class PredictorKindTest {
    /** A private class is a stand-in that its owner alone predicts with. */
    @Test
    void everyBuiltInPredictorHasAKindOfItsOwn() {
        List<Class<?>> builtIn = new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS).importPackages("dev.mercer").stream()
                        .filter(type -> type.isAssignableTo(Predictor.class) && !type.isInterface())
                        .<Class<?>>map(JavaClass::reflect)
                        .filter(type -> !Modifier.isPrivate(type.getModifiers()))
                        .toList();
        assertThat(builtIn)
                .filteredOn(type -> PredictorKind.ofClass(type) == PredictorKind.OPAQUE)
                .isEmpty();
        assertThat(builtIn)
                .map(PredictorKind::ofClass)
                .containsExactlyInAnyOrderElementsOf(EnumSet.complementOf(EnumSet.of(PredictorKind.OPAQUE)));
    }
}
