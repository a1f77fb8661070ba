package matrixgame

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/contender/contender/internal/portable"
)

// randomLeads returns a game whose leads are whole numbers up to most, and 0 with some chance. Such games have many equilibria.
func randomLeads(rng *rand.Rand, n, most int, ties float64) [][]float64 {
	lead := make([][]float64, n)
	for i := range lead {
		lead[i] = make([]float64, n)
		for j := range i {
			if rng.Float64() >= ties {
				lead[i][j] = float64(rng.IntN(2*most+1) - most)
				lead[j][i] = -lead[i][j]
			}
		}
	}
	return lead
}

func TestSymmetricInClosedForm(t *testing.T) {
	for name, c := range map[string]struct {
		lead [][]float64
		want []float64
	}{
		"alone":         {[][]float64{{0}}, []float64{1}},
		"all even":      {[][]float64{{0, 0}, {0, 0}}, []float64{0.5, 0.5}},
		"a winner":      {[][]float64{{0, -3}, {3, 0}}, []float64{0, 1}},
		"uneven circle": {[][]float64{{0, 1, -2}, {-1, 0, 3}, {2, -3, 0}}, []float64{3.0 / 6, 2.0 / 6, 1.0 / 6}},
		// The third breaks even against the first, yet is in no equilibrium.
		"only weakly beaten": {[][]float64{{0, 0, 0}, {0, 0, 1}, {0, -1, 0}}, []float64{0.5, 0.5, 0}},
		// The third is never played, but would beat any mix with under three quarters of the first.
		"held by an outsider": {[][]float64{{0, 0, 1}, {0, 0, -3}, {-1, 3, 0}}, []float64{0.75, 0.25, 0}},
	} {
		got, err := Symmetric(t.Context(), c.lead)
		if err != nil || !slices.EqualFunc(got, c.want, func(x, y float64) bool { return math.Abs(x-y) < 1e-9 }) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, c.want)
		}
	}
}

// Entropy is concave, so a mix has the most if it rises towards no other equilibrium. A linear program finds where it rises fastest.
func TestSymmetricHasTheGreatestEntropy(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for trial := range 1500 {
		n := 2 + rng.IntN(24)
		lead := randomLeads(rng, n, 1+rng.IntN(3), rng.Float64())
		mix, err := Symmetric(t.Context(), lead)
		if err != nil {
			t.Fatalf("trial %d: %v", trial, err)
		}
		var p Program
		p.Reset(n+1, n)
		p.Bounds()[n] = 1
		entropy := 0.0
		for i, row := range lead {
			if gain := portable.Dot(row, mix); gain > 1e-9 {
				t.Fatalf("trial %d: strategy %d gains %v", trial, i, gain)
			}
			surprise := -math.Log(max(mix[i], 1e-30))
			entropy += mix[i] * surprise
			column := p.Variable(i, surprise)
			for k := range lead {
				column[k] = lead[k][i]
			}
			column[n] = 1
		}
		if best, err := p.Maximise(math.Inf(1)); err != nil || best > entropy+1e-6 {
			t.Fatalf("trial %d: the entropy is %v, and its tangent reaches %v, %v", trial, entropy, best, err)
		}
	}
}

func BenchmarkSymmetric(b *testing.B) {
	lead := randomLeads(rand.New(rand.NewPCG(1, 2)), 600, 1, 0)
	for b.Loop() {
		if _, err := Symmetric(b.Context(), lead); err != nil {
			b.Fatal(err)
		}
	}
}
