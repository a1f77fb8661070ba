package parallel

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestWriteKeepsTheOrderAndStopsAtAFailure(t *testing.T) {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	letter := func(out []byte, i int) []byte { return append(out, letters[i]) }
	for _, workers := range []int{1, 2, 7} {
		var out strings.Builder
		if err := Write(&out, workers, len(letters), letter); err != nil || out.String() != letters {
			t.Errorf("%d workers wrote %q, %v", workers, &out, err)
		}
		out.Reset()
		if err := Write(&out, workers, 99, letter); err == nil || out.String() != letters {
			t.Errorf("with a panic, %d workers wrote %q, %v", workers, &out, err)
		}
		r, closed := io.Pipe()
		r.Close()
		if err := Write(closed, workers, len(letters), letter); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("with a closed pipe, %d workers gave %v", workers, err)
		}
	}
}
