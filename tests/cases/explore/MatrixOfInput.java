// mode: explore
// input: stdin 3
// expect: exception java.lang.ArrayIndexOutOfBoundsException
// Both sizes of a matrix come from the input.
public class MatrixOfInput {
    public static void main(String[] args) throws Exception {
        int rows = System.in.read() % 5 + 1, columns = System.in.read() % 5 + 1;
        long[][] cells = new long[rows][columns];
        if (rows == 4) cells[columns - 1][0]++;
    }
}
