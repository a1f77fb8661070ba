package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/hockey"
	"github.com/contender/contender/games/sunburn"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/text"
)

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	return newApp(ctx, "contender", []Game{Bind(blotto.Kind()), Bind(sunburn.Kind()), Bind(hockey.Kind())}, nil, stdout, stderr).run(args)
}

func TestInterruptedEvolveSaysHowToGoOn(t *testing.T) {
	out := filepath.Join(t.TempDir(), "run")
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		for !outdir.Exists(filepath.Join(out, "checkpoint")) && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		interrupt()
	}()
	var stderr strings.Builder
	args := []string{"evolve", "blotto", "--population", "10", "--generations", "9000000", "--out", out}
	if status := run(ctx, args, io.Discard, &stderr); status != exitInterrupt || !strings.Contains(stderr.String(), text.Command("contender", "resume", out)) {
		t.Errorf("status %d, with %q", status, stderr.String())
	}
}

func TestEvolvedFitnessIsWhatScoreGives(t *testing.T) {
	type scored struct {
		Entry   string
		Fitness float64
	}
	call := func(args ...string) (result struct{ Best, Results []scored }) {
		var stdout, stderr bytes.Buffer
		if status := run(t.Context(), append(args, "--json"), &stdout, &stderr); status != 0 {
			t.Fatalf("%v: %s", args, &stderr)
		}
		if err := json.Unmarshal(stdout.Bytes(), &result); err != nil {
			t.Fatal(err)
		}
		return result
	}
	for _, game := range []string{"blotto", "sunburn", "hockey"} {
		// Coevolution leaves its opponents in a file, which then serves as a small field.
		first, second := filepath.Join(t.TempDir(), "run"), filepath.Join(t.TempDir(), "run")
		small := []string{"evolve", game, "--seed", "1", "--population", "6", "--generations", "2", "--finalists", "1", "--yardstick", "0"}
		field := filepath.Join(first, "opponents.csv")
		for _, flags := range [][]string{{"--out", first}, {"--out", second, "--field", field}} {
			best := call(append(small, flags...)...).Best[0]
			if again := call("score", game, best.Entry, "--field", field).Results[0]; math.Abs(again.Fitness-best.Fitness) > 1e-12 {
				t.Errorf("%s %v: evolve reports %+v, but score gives %+v", game, flags, best, again)
			}
		}
	}
}
