package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/contender/contender/games/payoff"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/stats"
)

// Survival is what is worked out from the payoffs, besides each entry's shares.
type Survival struct {
	Population int     `json:"population"`
	Intensity  float64 `json:"intensity"`
	// Course is the replicator dynamics among the entries that met, and Settled whether their averages did.
	Course  payoff.Trajectory `json:"-"`
	Settled bool              `json:"replicator_settled"`
	// Ladder is [payoff.Matrix.Ladder], and Circular [payoff.Matrix.Circles], where they exist.
	Ladder   *float64 `json:"ladder,omitempty"`
	Circular *float64 `json:"circular_threes,omitempty"`
	// Circles are a few threes of the leaders in the long run, of which each beats the next and the last the first.
	Circles [][3]string `json:"circles"`
}

func (r *Result) addSurvival(ctx context.Context, met *meetings, hasEquilibrium bool, opts Options) error {
	m := met.Matrix
	r.Population, r.Intensity = cmp.Or(opts.Population, 50), *cmp.Or(opts.Intensity, new(stats.Digits(1/r.Span, 2)))
	var nash []float64
	var takeovers payoff.Takeovers
	var circular float64
	steps := []func() error{
		func() (err error) {
			takeovers, err = m.Takeovers(ctx, payoff.Moran{Population: r.Population, Intensity: r.Intensity, Workers: opts.Workers})
			return err
		},
		func() (err error) { r.Course, err = m.Replicator(ctx, met.weights); return err },
		func() (err error) { circular, err = met.wins().Circles(ctx); return err },
	}
	if hasEquilibrium {
		steps = append(steps, func() (err error) { nash, err = m.Nash(ctx); return err })
	}
	count := opts.Progress.Counter(len(steps))
	if err := parallel.Do(ctx, opts.Workers, len(steps), func(i int) error { defer count(1); return steps[i]() }); err != nil {
		return err
	}
	r.Fixation, r.Settled, r.Ladder, r.Circular = takeovers.Fixation, r.Course.Settled, existing(m.Ladder()), existing(circular)
	for i := 0; hasEquilibrium && i < len(r.Entries); i++ {
		r.Entries[i].Nash = new(0.0)
	}
	for k, i := range r.Met {
		if r.Entries[i].Replicator, r.Entries[i].LongRun = r.Course.Average[k], takeovers.LongRun[k]; hasEquilibrium {
			*r.Entries[i].Nash = nash[k]
		}
	}
	r.Circles = met.circles(r.Leaders(100, func(e Entry) float64 { return e.LongRun }))
	return nil
}

func existing(x float64) *float64 {
	if math.IsNaN(x) {
		return nil
	}
	return &x
}

// Leaders returns the rows of at most so many of the entries that met, by a measure, greatest first.
func (r *Result) Leaders(most int, measure func(Entry) float64) []int {
	rows := make([]int, len(r.Met))
	for k := range rows {
		rows[k] = k
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(measure(r.Entries[r.Met[b]]), measure(r.Entries[r.Met[a]])) })
	return rows[:min(most, len(rows))]
}

// circles returns the first few circles among some rows that have no row in common.
func (m *meetings) circles(rows []int) [][3]string {
	const most = 5
	circles := [][3]string{}
	for len(circles) < most {
		circle, ok := m.firstCircle(rows)
		if !ok {
			break
		}
		notation := func(k int) string { return m.members[m.chosen[circle[k]]].notation }
		circles = append(circles, [3]string{notation(0), notation(1), notation(2)})
		rows = slices.DeleteFunc(rows, func(row int) bool { return slices.Contains(circle[:], row) })
	}
	return circles
}

// firstCircle returns the circle that is closed by the earliest row.
func (m *meetings) firstCircle(rows []int) ([3]int, bool) {
	for last, c := range rows {
		for _, a := range rows[:last] {
			for _, b := range rows[:last] {
				if m.beats(a, b) && m.beats(b, c) && m.beats(c, a) {
					return [3]int{a, b, c}, true
				}
			}
		}
	}
	return [3]int{}, false
}
