package matrixgame

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"

	"github.com/contender/contender/games"
)

func table(rows, columns int, cell func(i, j int) float64) [][]float64 {
	payoff := make([][]float64, rows)
	for i := range payoff {
		for j := range columns {
			payoff[i] = append(payoff[i], cell(i, j))
		}
	}
	return payoff
}

// families returns square games that are hard in different ways.
func families(n int, rng *games.Rand) map[string][][]float64 {
	noise := table(n, n, func(int, int) float64 { return rng.Float64() })
	signs := table(n, n, func(int, int) float64 { return float64(rng.IntN(3) - 1) })
	sign := func(x float64) float64 { return min(max(math.Round(1e9*x), -1), 1) }
	return map[string][][]float64{
		"dense":      noise,
		"signs":      signs,
		"tournament": table(n, n, func(i, j int) float64 { return sign(noise[i][j] - noise[j][i]) }),
		"repeated":   table(n, n, func(i, j int) float64 { return signs[i/4][j/4] }),
		"near twins": table(n, n, func(i, j int) float64 { return signs[i/4][j/4] + 1e-7*noise[i][j] }),
		"smooth":     table(n, n, func(i, j int) float64 { return math.Sin(7 * (noise[0][i] - noise[0][j])) }),
		"diagonal":   table(n, n, func(i, j int) float64 { return 1 - math.Abs(sign(float64(i-j))) }),
		"ordered":    table(n, n, func(i, j int) float64 { return sign(float64(i - j)) }),
		"flat":       table(n, n, func(int, int) float64 { return -3 }),
	}
}

func TestKnownGames(t *testing.T) {
	for _, c := range []struct {
		payoff [][]float64
		want   Solution
	}{
		{[][]float64{{7}}, Solution{[]float64{1}, []float64{1}, 7}},
		{[][]float64{{3, -1, 2}}, Solution{[]float64{1}, []float64{0, 1, 0}, -1}},
		{[][]float64{{2, -1}, {-1, 1}}, Solution{[]float64{0.4, 0.6}, []float64{0.4, 0.6}, 0.2}},
		{[][]float64{{0, -1, 2}, {1, 0, -1}, {-2, 1, 0}}, Solution{[]float64{0.25, 0.5, 0.25}, []float64{0.25, 0.5, 0.25}, 0}},
	} {
		got, err := Solve(c.payoff)
		if err != nil || math.Abs(got.Value-c.want.Value) > 1e-12 ||
			!floats.EqualApprox(got.Row, c.want.Row, 1e-12) || !floats.EqualApprox(got.Column, c.want.Column, 1e-12) {
			t.Errorf("Solve(%v) = %v, %v; want %v", c.payoff, got, err, c.want)
		}
	}
}

func TestBestRepliesGainNothing(t *testing.T) {
	rng := games.Seed(1).Rand()
	for _, n := range []int{2, 3, 5, 9, 17, 33, 60, 120} {
		for name, payoff := range families(n, &rng) {
			s, err := Solve(payoff)
			if err != nil {
				t.Fatalf("%s, %d rows: %v", name, n, err)
			}
			for _, mix := range [][]float64{s.Row, s.Column} {
				if slices.Min(mix) < 0 || math.Abs(floats.Sum(mix)-1) > 1e-12 {
					t.Errorf("%s, %d rows: %v is not a mix", name, n, mix)
				}
			}
			if floor, ceiling := s.bounds(payoff); s.Value-floor > 1e-7 || ceiling-s.Value > 1e-7 {
				t.Errorf("%s, %d rows: value %v, but best replies get %v and %v", name, n, s.Value, floor, ceiling)
			}
		}
	}
}

func TestAgreesWithGonum(t *testing.T) {
	rng := games.Seed(2).Rand()
	for range 100 {
		rows, columns := 1+rng.IntN(12), 1+rng.IntN(12)
		payoff := table(rows, columns, func(int, int) float64 { return float64(1 + rng.IntN(9)) })
		a := mat.NewDense(rows, columns+rows, nil)
		for i, row := range payoff {
			copy(a.RawRowView(i), row)
			a.Set(i, columns+i, 1)
		}
		cost := append(slices.Repeat([]float64{-1}, columns), make([]float64, rows)...)
		least, _, err := lp.Simplex(cost, a, slices.Repeat([]float64{1}, rows), 1e-9, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Solve(payoff); err != nil || math.Abs(got.Value+1/least) > 1e-8 {
			t.Errorf("Solve(%v) = %v, %v; gonum has %v", payoff, got.Value, err, -1/least)
		}
	}
}

func TestGrowingAgreesWithSolve(t *testing.T) {
	const n = 40
	rng := games.Seed(4).Rand()
	for name, whole := range families(n, &rng) {
		part := func(rows, columns int) [][]float64 {
			return table(rows, columns, func(i, j int) float64 { return whole[i][j] })
		}
		g, steps := NewGrowing(part(1, 1), -3, 2), games.Seed(5).Rand()
		for rows, columns := 1, 1; rows < n && columns < n; {
			if steps.IntN(2) == 0 {
				g.AddRow(slices.Clone(whole[rows][:columns]))
				rows++
			} else {
				g.AddColumn(table(1, rows, func(_, i int) float64 { return whole[i][columns] })[0])
				columns++
			}
			if steps.IntN(3) > 0 {
				continue
			}
			got, err := g.Solve()
			want, _ := Solve(part(rows, columns))
			if err != nil || math.Abs(got.Value-want.Value) > 1e-7 {
				t.Fatalf("%s, %d by %d: the value is %v, %v; want %v", name, rows, columns, got.Value, err, want.Value)
			}
		}
	}
}

func TestRefusesBadTables(t *testing.T) {
	for _, payoff := range [][][]float64{nil, {{}}, {{1, 2}, {3}}, {{1, math.NaN()}}, {{math.Inf(1)}}, {{-1e308, 1e308}}} {
		if s, err := Solve(payoff); err == nil {
			t.Errorf("Solve(%v) = %v, want an error", payoff, s)
		}
	}
}

func TestProgram(t *testing.T) {
	var p Program
	p.Reset(3, 2)
	copy(p.Bounds(), []float64{4, 12, 18})
	copy(p.Variable(0, 3), []float64{1, 0, 3})
	copy(p.Variable(1, 5), []float64{0, 2, 2})
	value, err := p.Maximise(math.Inf(1))
	got := slices.Concat([]float64{value}, p.Values(nil), p.Prices(nil))
	if want := []float64{36, 2, 6, 0, 1.5, 1}; err != nil || !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("value, variables and prices are %v, %v; want %v", got, err, want)
	}
	p.Reset(1, 1)
	p.Variable(0, 1)
	if _, err := p.Maximise(math.Inf(1)); err != errUnbounded {
		t.Errorf("with no constraint, the error is %v", err)
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, n := range []int{50, 500} {
		rng := games.Seed(3).Rand()
		all := families(n, &rng)
		for _, name := range []string{"dense", "tournament", "near twins"} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					if _, err := Solve(all[name]); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
