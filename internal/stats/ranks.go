package stats

import (
	"math"
	"slices"
)

// A RankTest compares two samples by the order of their values alone.
type RankTest struct {
	// U counts the pairs, one value from each sample, in which the first's is the greater. A tie counts a half.
	U float64
	// Ahead is U as a share of all pairs: Vargha and Delaney's A (Journal of
	// Educational and Behavioral Statistics 25, 2000).
	Ahead float64
	P     float64 // two-sided
	Exact bool    // P counts every split of the values, and is not from the normal curve
}

// MostExactRanks is the most values, in both samples together, whose splits are
// counted. The work grows as its fourth power, and the counts must stay below 2⁵³.
const MostExactRanks = 50

// CompareRanks is Mann and Whitney's test (Annals of Mathematical Statistics 18,
// 1947), with equal values sharing their ranks. No value may be NaN. It returns
// nil if a sample has fewer than two, as [Compare] has no test then.
func CompareRanks(a, b []float64) *RankTest {
	if len(a) < 2 || len(b) < 2 {
		return nil
	}
	na, nb := float64(len(a)), float64(len(b))
	// A value's score is how many values are below it, less how many are above: its rank, doubled and centred.
	var scores []int
	var sum, squares float64 // of a's scores, and of all
	a, all := slices.Sorted(slices.Values(a)), slices.Concat(a, b)
	slices.Sort(all)
	for from, to := 0, 0; from < len(all); from = to {
		for to++; to < len(all) && all[to] == all[from]; {
			to++
		}
		score := from - (len(all) - to)
		for ; len(a) > 0 && a[0] == all[from]; a = a[1:] {
			sum += float64(score)
		}
		for range to - from {
			scores, squares = append(scores, score), squares+float64(float64(score)*float64(score))
		}
	}
	u := (sum + float64(na*nb)) / 2
	test := &RankTest{U: u, Ahead: Round(u / (na * nb)), P: 1, Exact: len(all) <= MostExactRanks}
	switch distance := math.Abs(sum); {
	case distance == 0:
	case test.Exact:
		test.P = Round(shareOfSplits(scores, int(min(na, nb)), int(distance)))
	default:
		// Taking 1 off the sum is taking a half off U, which allows for its moving in steps.
		variance := squares * na * nb / ((na + nb) * (na + nb - 1))
		test.P = Round(math.Erfc((distance - 1) / math.Sqrt(2*variance)))
	}
	return test
}

// shareOfSplits returns the share of the ways to pick n of some rising scores,
// which add up to 0, whose sum is at least a distance from 0.
func shareOfSplits(scores []int, n, distance int) float64 {
	// ways[k][s] counts the picks of k so far that add up to s, with each score measured from the lowest.
	ways := make([][]float64, n+1)
	ways[0] = []float64{1}
	for i, score := range scores {
		step := score - scores[0]
		for k := min(i+1, n); k > max(0, n-(len(scores)-i)); k-- {
			ways[k] = append(ways[k], make([]float64, len(ways[k-1])+step-len(ways[k]))...)
			for s, count := range ways[k-1] {
				ways[k][s+step] += count
			}
		}
	}
	var far, all float64
	for s, count := range ways[n] {
		if sum := s + n*scores[0]; max(sum, -sum) >= distance {
			far += count
		}
		all += count
	}
	return far / all
}
