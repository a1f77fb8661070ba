package prover

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/kernel"
)

// rules are a Problem's, and whether its opponents may send half soldiers.
type rules struct {
	army   int
	values []int64
	halves bool
}

// spread shares a total among the towns at random.
func (r rules) spread(total int, rng *games.Rand) []int32 {
	shares := make([]int32, len(r.values))
	for left := total; left > 0; {
		some := 1 + rng.IntN(min(left, 2*total/len(shares)+1))
		shares[rng.IntN(len(shares))] += int32(some)
		left -= some
	}
	return shares
}

// problem returns random opponents, and a plain way to find the net score of any soldiers against them.
func (r rules) problem(opponents int, rng *games.Rand) (Problem, func([]int32) int) {
	parts := int32(1) // of a soldier, in which the opponents' amounts are counted
	if r.halves {
		parts = 2
	}
	field, sent := kernel.NewField(r.values, r.code(int32(r.army)), opponents), make([][]int32, opponents)
	for j := range sent {
		sent[j] = r.spread(r.army*int(parts), rng)
		for town, amount := range sent[j] {
			field.Put(field.Column(town), j, uint64(amount)+1)
		}
	}
	net := func(soldiers []int32) (net int) {
		for _, theirs := range sent {
			var margin int64
			for town, value := range r.values {
				margin += value * int64(min(max(soldiers[town]*parts-theirs[town], -1), 1))
			}
			net += int(min(max(margin, -1), 1))
		}
		return net
	}
	choices := Choices{Army: int64(r.army), Steps: make([][]Step, len(r.values))}
	for town := range r.values {
		amounts := []int32{0}
		for _, theirs := range sent {
			amounts = append(amounts, theirs[town]/parts, theirs[town]/parts+1)
		}
		slices.Sort(amounts)
		for _, soldiers := range slices.Compact(amounts) {
			choices.Steps[town] = append(choices.Steps[town], Step{int64(soldiers), r.code(soldiers), 1})
		}
	}
	return Problem{choices, &field, r.values, func([]int) bool { return true }}, net
}

func (r rules) code(soldiers int32) int64 {
	if r.halves {
		soldiers *= 2
	}
	return int64(soldiers) + 1
}

func (c Choices) soldiers(picks []int) (soldiers []int32) {
	for town, pick := range picks {
		soldiers = append(soldiers, int32(c.Steps[town][pick].Cost))
	}
	return soldiers
}

// small has rules for each width of lane, with few enough entries to try them all.
var small = []rules{
	{20, []int64{1, 2, 3, 4, 5, 6, 7}, false},
	{24, []int64{1, 1, 1, 1, 1, 1}, true},
	{126, []int64{30, 31, 32, 34}, false},
	{600, []int64{2, 3, 4}, true},
	{30, []int64{50_000, 60_001, 70_000, 30_000, 11}, false},
	{20, []int64{1 << 30, 1<<30 + 1, 1 << 29, 1 << 28, 3 << 28}, false},
}

var all = append(slices.Clone(small),
	rules{7, []int64{1}, false}, rules{0, []int64{1, 2, 3}, false}, rules{1, []int64{1, 2, 3, 4}, false},
	rules{126, []int64{0, 1, 63, 63}, false}, rules{127, []int64{1, 2}, false}, rules{9, []int64{1, 63, 64}, false},
	rules{100, []int64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, false}, rules{1000, []int64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, true},
	rules{100, slices.Repeat([]int64{3, 20, 31, 40}, 10), false}, rules{1e9, []int64{1, 2, 3, 4, 5}, true},
)

// bruteForce returns the best score of any way to send the soldiers left to the towns from this one on.
func (r rules) bruteForce(s *search, town int, left int32) int {
	if town == len(s.codes)-1 {
		s.codes[town] = s.Field.Splat(r.code(left))
		return s.score()
	}
	best := -s.Field.Opponents
	for sent := range left + 1 {
		s.codes[town] = s.Field.Splat(r.code(sent))
		best = max(best, r.bruteForce(s, town+1, left-sent))
	}
	return best
}

// Small rules leave little to search once they are divided into jobs, so this searches them as one.
func TestSearchAgreesWithBruteForce(t *testing.T) {
	rng := games.Seed(5).Rand()
	for _, r := range small {
		problem, net := r.problem(600, &rng)
		p := newProof(problem, net(r.spread(r.army, &rng))-1)
		want := r.bruteForce(p.newSearch(), 0, int32(r.army))
		for _, problem.Field.SIMD = range []bool{false, kernel.HasSIMD} {
			p := newProof(problem, net(r.spread(r.army, &rng))-1)
			p.newSearch().finish(p.everything, 0)
			if got := net(p.soldiers(p.best)); got != want {
				t.Errorf("%+v, SIMD %t: the best found nets %v, want %v", r, problem.Field.SIMD, got, want)
			}
		}
	}
}

// doubtAtRandom puts a search where no run of boxes is likely to have left it.
func (s *search) doubtAtRandom(rng *games.Rand) {
	for i := range s.doubts {
		s.doubts[i] = rng.Uint64() & s.Field.Splat(63)
	}
	for town := range s.favourite {
		s.favourite[town] = int32(rng.IntN(len(s.list)))
	}
	s.price = int64(rng.IntN(1 << rng.IntN(20)))
}

// Timing decides what a worker's search has learnt when it takes a job, and whether the extra passes are made.
func TestTheBestEntryDoesNotDependOnTiming(t *testing.T) {
	rng := games.Seed(6).Rand()
	for _, r := range slices.Repeat([]rules{{100, []int64{1, 2, 3, 4, 5, 6}, false}}, 20) {
		problem, net := r.problem(40, &rng)
		start := net(r.spread(r.army, &rng)) - 1
		prove := func(visited int, learn bool) []int {
			p := newProof(problem, start)
			p.visited, p.searches.New = visited, func() any {
				s := p.newSearch()
				if learn {
					s.doubtAtRandom(&rng)
				}
				return s
			}
			if err := p.run(t.Context(), []job{{p.everything, p.newSearch().scoreTop(p.everything)}}, 1, nil); err != nil {
				t.Fatal(err)
			}
			return p.best
		}
		want := prove(0, false)
		for _, visited := range []int{0, longProof} {
			if got := prove(visited, true); want == nil || !slices.Equal(got, want) {
				t.Errorf("%+v: after %d boxes the best picks are %v, and afresh %v", r, visited, got, want)
			}
		}
	}
}

func TestAHugeFieldsCreditsFitHalfAWord(t *testing.T) {
	values := []int64{1}
	field := kernel.NewField(values, 1, 1<<22)
	p := newProof(Problem{Choices{Steps: [][]Step{{{Code: 1}}}}, &field, values, nil}, 0)
	if all := p.whole * int64(field.Opponents); all <= 0 || all > math.MaxUint32 {
		t.Errorf("all the matches earn %d", all)
	}
}

// The search is right only if trimming keeps an entry whose loss is exactly the slack.
func TestTrimKeepsEveryEntryWithinTheSlack(t *testing.T) {
	rng := games.Seed(10).Rand()
	for trial, r := range slices.Repeat(all, 20) {
		// Against a few opponents the bound is often exact, so any rounding the wrong way shows.
		opponents := 1 + rng.IntN(4)
		if trial < len(all) {
			opponents = 300
		}
		problem, net := r.problem(opponents, &rng)
		p := newProof(problem, net(r.spread(r.army, &rng))-1)
		s := p.newSearch()
		for i := range 300 {
			if i%2 == 0 {
				s.doubtAtRandom(&rng)
			}
			// Draw a legal entry on the levels, and a box around it.
			entry, b, reach := slices.Clone(p.everything), slices.Clone(p.everything), 1<<rng.IntN(7)
			for town, sent := range r.spread(r.army, &rng) {
				for p.list[entry[town].high].soldiers > int64(sent) {
					entry[town].high--
				}
				b[town].low = max(b[town].low, entry[town].high-int32(rng.IntN(reach)))
				b[town].high = min(b[town].high, entry[town].high+int32(rng.IntN(reach)))
			}
			if p.tighten(b); p.excess(b) <= 0 {
				continue
			}
			slack := s.scoreTop(b) - net(p.soldiers(p.top(entry)))
			kept := s.trim(b, slack)
			for town, side := range b {
				kept = kept && side.low <= entry[town].high && entry[town].high <= side.high
			}
			if !kept {
				t.Fatalf("%+v: trimming loses %v", r, p.top(entry))
			}
		}
	}
}

func TestKernelsMeasureAlike(t *testing.T) {
	rng := games.Seed(7).Rand()
	var needed, doubted bool
	for _, r := range append(all, rules{20, []int64{100, 10, 17}, false}) {
		problem, _ := r.problem(2100, &rng)
		p := newProof(problem, 0)
		for range 10 {
			b := slices.Clone(p.everything)
			for town, side := range b {
				b[town].high -= int32(rng.IntN(int(side.high-side.low)/2 + 1))
				b[town].low += int32(rng.IntN(int(side.high-side.low)/8 + 1))
			}
			seed := games.Seed(rng.Uint64())
			measure := func(simd bool) (*search, map[string]any) {
				problem.Field.SIMD = simd
				s := p.newSearch()
				s.doubtAtRandom(new(seed.Rand()))
				s.scoreTop(b)
				return s, map[string]any{"matches": s.measure(b), "needs": s.needs, "doubts": s.doubts, "doubted": s.doubted, "needed": s.needed, "credits": s.credits}
			}
			s, plain := measure(false)
			_, fast := measure(kernel.HasSIMD)
			for name := range plain {
				if !reflect.DeepEqual(fast[name], plain[name]) {
					t.Fatalf("%+v: the kernels and their plain twins give different %s", r, name)
				}
			}
			needed, doubted = needed || slices.Max(s.needed) > 0, doubted || slices.Max(s.credits) > 0
		}
	}
	if !needed || !doubted {
		t.Errorf("some match needed a town: %t; some was in doubt: %t", needed, doubted)
	}
}
