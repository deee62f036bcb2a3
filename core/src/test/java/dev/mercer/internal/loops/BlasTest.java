package dev.mercer.internal.loops;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlasTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            /lib64/libc.so.6: version `GLIBC_2.34' not found (required by libjniopenblas_nolapack.so) | -Dold.glibc
            Error loading shared library ld-linux-x86-64.so.2: No such file or directory              | musl
            Could not find jniopenblas_nolapack in class, module, and library paths.                  | class path
            """)
    void saysWhyTheLibraryDidNotLoad(String reason, String remedy) {
        Throwable failure = new UnsatisfiedLinkError("no jniopenblas_nolapack in java.library.path")
                .initCause(new UnsatisfiedLinkError(reason));
        assertThat(Blas.advice(failure)).contains(remedy).hasLineCount(1);
    }
}
