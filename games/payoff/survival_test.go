package payoff

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/contender/contender/games"
)

func wantShares(t *testing.T, what string, got, want []float64, within float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(x, y float64) bool { return math.Abs(x-y) <= within }) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func takeovers(t *testing.T, m Matrix, population int, intensity float64) Takeovers {
	t.Helper()
	result, err := m.Takeovers(t.Context(), Moran{Population: population, Intensity: intensity})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func replicator(t *testing.T, m Matrix, weights ...float64) Trajectory {
	t.Helper()
	course, err := m.Replicator(t.Context(), weights)
	if err != nil {
		t.Fatal(err)
	}
	return course
}

func randomMatrix(n int, seed games.Seed) Matrix {
	m, rng := newMatrix(n, n), seed.Rand()
	for _, row := range m {
		for j := range row {
			row[j] = rng.Float64()
		}
	}
	return m
}

func TestANeutralMutantFixesOnceInN(t *testing.T) {
	for _, result := range []Takeovers{takeovers(t, Matrix{{2, 2}, {2, 2}}, 37, 5), takeovers(t, Matrix{{3, 0}, {5, 1}}, 37, 0)} {
		wantShares(t, "fixation", slices.Concat(result.Fixation...), slices.Repeat([]float64{1.0 / 37}, 4), 1e-15)
		wantShares(t, "long run", result.LongRun, []float64{0.5, 0.5}, 1e-15)
	}
}

func TestAConstantAdvantageFixesAsMoranFound(t *testing.T) {
	r := math.Exp(0.3)
	wantShares(t, "fixation", takeovers(t, Matrix{{1, 1}, {0, 0}}, 20, 0.3).Fixation[0][1:], []float64{(1 - 1/r) / (1 - math.Pow(r, -20))}, 1e-14)
}

func TestRockPaperScissorsWithADuplicate(t *testing.T) {
	m := Matrix{{0.5, 0.5, 0, 1}, {0.5, 0.5, 0, 1}, {1, 1, 0.5, 0}, {0, 0, 1, 0.5}} // two rocks
	nash, err := m.Nash(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	wantShares(t, "equilibrium", nash, []float64{1.0 / 6, 1.0 / 6, 1.0 / 3, 1.0 / 3}, 1e-12)
	// The rocks keep their ratio, and the orbit's average is the equilibrium.
	course := replicator(t, m, 3, 1, 1, 1)
	if wantShares(t, "replicator", course.Average, []float64{1.0 / 4, 1.0 / 12, 1.0 / 3, 1.0 / 3}, 0.002); !course.Settled {
		t.Error("the average did not settle")
	}
	// Under strong selection the chain goes round. It leaves scissors twice as fast as the others, for either rock.
	wantShares(t, "long run", takeovers(t, m, 50, 1000).LongRun, []float64{0.2, 0.2, 0.4, 0.2}, 1e-9)
}

func TestHawksSettleAtValueOverCost(t *testing.T) {
	const value, cost = 2.0, 5.0
	m := Matrix{{(value - cost) / 2, value}, {0, value / 2}}
	for _, start := range [][]float64{{1, 99}, {9, 1}} {
		course := replicator(t, m, start...)
		wantShares(t, "average", course.Average, []float64{value / cost, 1 - value/cost}, 0.001)
		wantShares(t, "end", course.Shares[len(course.Shares)-1], []float64{value / cost, 1 - value/cost}, 1e-4)
	}
}

func TestAFaintEntryGrowsBack(t *testing.T) {
	// The second dies away while the third lasts, which is long, and then beats the first.
	course := replicator(t, Matrix{{0, 0, 0}, {1, 1, -9}, {-0.01, -0.01, -0.01}}, 1, 1, 98)
	lowest := slices.MinFunc(course.Shares, func(a, b []float64) int { return int(math.Copysign(1, a[1]-b[1])) })
	if lowest[1] > faint || course.Average[1] < 0.99 {
		t.Errorf("it fell to %v, and its average is %v", lowest[1], course.Average[1])
	}
}

func TestAnOutwardSpiralDoesNotSettle(t *testing.T) {
	if course := replicator(t, Matrix{{0, -2, 1}, {1, 0, -2}, {-2, 1, 0}}, 3, 2, 1); course.Settled {
		t.Errorf("it settled at %v", course.Average)
	}
}

func TestTheOneThirdLaw(t *testing.T) {
	// Each entry does best against itself, and the first is ahead once it has this share.
	for threshold, favoured := range map[float64]bool{0.32: true, 0.345: false} {
		const n = 5000
		chance := takeovers(t, Matrix{{1 - threshold, 0}, {0, threshold}}, n, 1e-6).Fixation[0][1]
		if chance > 1.0/n != favoured {
			t.Errorf("with a threshold of %v, it fixes %v times as often as a neutral mutant", threshold, chance*n)
		}
	}
}

func TestChancesTooSmallForAFloatStillDecide(t *testing.T) {
	// Between two entries, the long-run odds are e^(B × ((N-2)(a-d) + N(b-c)) / 2).
	result := takeovers(t, Matrix{{1000.01, 0}, {0, 1000}}, 50, 1)
	if odds := math.Exp(0.24); result.Fixation[0][1] != 0 {
		t.Errorf("a mutant fixes with chance %v", result.Fixation[0][1])
	} else {
		wantShares(t, "long run", result.LongRun, []float64{odds / (1 + odds), 1 / (1 + odds)}, 1e-9)
	}
}

func TestTakeoversFollowTheirDefinitions(t *testing.T) {
	const n, population, intensity = 9, 12, 2.5
	m := randomMatrix(n, 4)
	result := takeovers(t, m, population, intensity)
	balance := mat.NewDense(n, n, nil)
	for mutant := range n {
		for r := range n {
			sum, product := 1.0, 1.0
			for j := 1.0; j < population; j++ {
				mine := ((j-1)*m[mutant][mutant] + (population-j)*m[mutant][r]) / (population - 1)
				theirs := (j*m[r][mutant] + (population-j-1)*m[r][r]) / (population - 1)
				product *= math.Exp(intensity * (theirs - mine))
				sum += product
			}
			wantShares(t, "fixation", result.Fixation[mutant][r:r+1], []float64{1 / sum}, 1e-13)
			balance.Set(mutant, r, balance.At(mutant, r)+1/sum)
			balance.Set(r, r, balance.At(r, r)-1/sum)
		}
	}
	balance.SetRow(0, slices.Repeat([]float64{1}, n))
	var want mat.VecDense
	if err := want.SolveVec(balance, mat.NewVecDense(n, append([]float64{1}, make([]float64, n-1)...))); err != nil {
		t.Fatal(err)
	}
	wantShares(t, "long run", result.LongRun, want.RawVector().Data, 1e-12)
}

func TestMoranRefusals(t *testing.T) {
	for _, process := range []Moran{{Population: 1}, {Population: 5, Intensity: -1}, {Population: 5, Intensity: math.NaN()}, {Population: 5, Intensity: 1e300}} {
		if _, err := randomMatrix(2, 1).Takeovers(t.Context(), process); err == nil {
			t.Errorf("%+v was accepted", process)
		}
	}
}

func TestOnlyAFiniteSquareIsWorkedOn(t *testing.T) {
	for _, m := range []Matrix{{}, {{1, 2}}, {{math.NaN()}}} {
		_, nash := m.Nash(t.Context())
		_, replicator := m.Replicator(t.Context(), []float64{1})
		if _, moran := m.Takeovers(t.Context(), Moran{Population: 2}); nash == nil || replicator == nil || moran == nil {
			t.Errorf("%v gives %v, %v and %v", m, nash, replicator, moran)
		}
	}
	if _, err := (Matrix{{1}}).Replicator(t.Context(), []float64{0}); err == nil {
		t.Error("a weight of 0 was accepted")
	}
}

func TestLadder(t *testing.T) {
	ratings, circle := Matrix{{0, 0, 0}, {1, 1, 1}, {5, 5, 5}}, Matrix{{0, -1, 1}, {1, 0, -1}, {-1, 1, 0}}
	wantShares(t, "ladders", []float64{ratings.Ladder(), circle.Ladder()}, []float64{1, 0}, 1e-15)
}

func TestCirclesAreThoseFoundOneByOne(t *testing.T) {
	const n = 70
	m, circles := randomMatrix(n, 2), 0.0
	m[3][5] = m[5][3]
	for i := range n {
		for j := range i {
			for k := range j {
				if x, y, z := m.lead(i, j), m.lead(j, k), m.lead(k, i); min(x, y, z) > 0 || max(x, y, z) < 0 {
					circles++
				}
			}
		}
	}
	if got, err := m.Circles(t.Context()); got != circles/(n*(n-1)*(n-2)/6) || err != nil {
		t.Errorf("got %v, %v, for %v circles", got, err, circles)
	}
}
