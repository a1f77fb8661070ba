package vector

import (
	"math"
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

func TestKernelIsItsPlainTwin(t *testing.T) {
	awkward := []float64{0, math.Copysign(0, -1), 1, -1, 0.5, -2.5, 3, 1.0 / 3, tame, -tame - 1, 1e300, 5e-324, math.Inf(1), math.Inf(-1), math.NaN()}
	rng := games.Seed(1).Rand()
	for op := range opLookup {
		for range 40 {
			got := make([]Block, 4)
			for lane := range Lanes {
				for i := range got {
					got[i][lane] = awkward[rng.IntN(len(awkward))]
				}
				if isTruth := float64(rng.IntN(2)); op == opSelect {
					got[1][lane] = isTruth
				} else if op == opAddIf {
					got[2][lane] = isTruth
				}
			}
			want := slices.Clone(got)
			// The result may replace an operand, and a run stops at a lookup.
			out := int32(rng.IntN(4))
			code := []instruction{{op, out, 1, 2, 3}, {op: opLookup}, {op: opAdd}}
			if done, plainDone := run(code, got), plainRun(code, want); done != 1 || plainDone != 1 {
				t.Fatalf("op %d: ran %d and %d instructions; want 1", op, done, plainDone)
			}
			for lane, x := range got[out] {
				if y := want[out][lane]; math.Float64bits(x) != math.Float64bits(y) && !(math.IsNaN(x) && math.IsNaN(y)) {
					t.Fatalf("op %d, lane %d: got %v; want %v", op, lane, x, y)
				}
			}
		}
	}
}

func TestQuotientIsExactUpToItsLimit(t *testing.T) {
	rng := games.Seed(1).Rand()
	for range 2000 {
		divisor := 1 + rng.IntN(1<<rng.IntN(30))
		g := NewGraph()
		quotient, ok := g.Quotient(g.Sub(g.Input(0, tame, true), g.Input(1, tame, true)), g.Constant(float64(divisor)))
		if !ok {
			t.Fatalf("no quotient by %d", divisor)
		}
		// Rounding would go wrong first beside a multiple.
		p, want := NewProgram(2, quotient), float64(rng.IntN(1<<14)-1<<13)*math.Floor(tame/float64(divisor)/(1<<14))
		for _, rest := range []int{0, divisor - 1} {
			a := want*float64(divisor) + float64(rest)
			if got := p.One(func(in []float64) { in[0], in[1] = max(a, 0), max(-a, 0) }); got != want {
				t.Fatalf("%v // %d = %v; want %v", a, divisor, got, want)
			}
		}
	}
}
