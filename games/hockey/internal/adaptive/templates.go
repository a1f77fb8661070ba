package adaptive

import (
	"cmp"
	"math"
	"slices"

	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/live"
	"github.com/contender/contender/games/hockey/internal/teams"
)

// These trade time against how many ways of forming lines are kept apart.
const (
	mostSightings = 40
	sightFading   = 0.95 // the weight that a sighting keeps from one pair to the next
)

// A sighting is how the opponent once formed its lines.
type sighting struct {
	team, against coach.Team
	lineup        coach.Lineup
	template      coach.Template // one that forms the lineup from the team
}

// A lineModel forecasts the opponent's lines in one seat.
type lineModel struct {
	// sends is set when the opponent is away, where it matters which line is first.
	sends     bool
	sightings []sighting // oldest first
	guessed   [][]coach.Choice
	trust     weights
}

// forecast returns the chances of the opponent's lineups, likeliest first.
// Planned holds those of a coach who plays an equilibrium.
func (m *lineModel) forecast(g *live.Game, planned []coach.Choice) []coach.Choice {
	like := func(a, b coach.Team) float64 { return nearness(2 * teams.Moves(a, b)) }
	only := func(wanted int) func(sighting, int) float64 {
		return func(_ sighting, age int) float64 { return nearness(coach.TeamSize * max(age-wanted, wanted-age)) }
	}
	m.guessed = [][]coach.Choice{planned}
	// Its template may be drawn at random, suit its own team or both, or be the last or last but one.
	for _, relevance := range []func(s sighting, age int) float64{
		func(sighting, int) float64 { return 1 },
		func(s sighting, _ int) float64 { return like(s.team, g.Opponent) },
		func(s sighting, _ int) float64 { return like(s.team, g.Opponent) * like(s.against, g.Team) },
		only(0), only(1),
	} {
		var guess []coach.Choice
		weight := 1.0
		for i, s := range slices.Backward(m.sightings) {
			guess = m.add(guess, s.template.Lineup(g.Opponent), float64(weight*relevance(s, len(m.sightings)-1-i)))
			weight *= sightFading
		}
		if len(guess) == 0 {
			guess = planned
		}
		m.guessed = append(m.guessed, likeliest(guess, len(guess)))
	}
	if m.trust == nil {
		m.trust = evenWeights(len(m.guessed))
	}
	var all []coach.Choice
	for i, guess := range m.guessed {
		for _, c := range guess {
			all = m.add(all, c.Lines, float64(m.trust[i]*c.Chance))
		}
	}
	return likeliest(all, len(all))
}

// add gives a lineup more weight among some choices.
func (m *lineModel) add(choices []coach.Choice, lineup coach.Lineup, weight float64) []coach.Choice {
	lineup = m.ordered(lineup)
	if i := slices.IndexFunc(choices, func(c coach.Choice) bool { return c.Lines == lineup }); i >= 0 {
		choices[i].Chance += weight
		return choices
	}
	return append(choices, coach.Choice{Lines: lineup, Chance: weight})
}

// ordered sorts the lines whose order makes no difference to us.
func (m *lineModel) ordered(lineup coach.Lineup) coach.Lineup {
	if m.sends && slices.Compare(lineup[1][:], lineup[2][:]) < 0 {
		lineup[1], lineup[2] = lineup[2], lineup[1]
	}
	return lineup
}

// likeliest returns at most so many choices, with chances that add up to 1.
func likeliest(choices []coach.Choice, most int) []coach.Choice {
	choices = slices.Clone(choices)
	slices.SortStableFunc(choices, func(a, b coach.Choice) int { return cmp.Compare(b.Chance, a.Chance) })
	choices = choices[:min(most, len(choices))]
	total := 0.0
	for _, c := range choices {
		total += c.Chance
	}
	for i := range choices {
		choices[i].Chance /= total
	}
	return choices
}

// orders are the ways to order three lines. The first two keep the first line first.
var orders = [...][coach.LineCount]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}

// moves returns the points of skill that must move to turn one lineup of a team into another.
func (m *lineModel) moves(a, b *coach.Lineup) int {
	var apart [coach.LineCount][coach.LineCount]int
	for i := range a {
		for j := range b {
			for place, skill := range a[i] {
				apart[i][j] += max(int(skill)-int(b[j][place]), 0)
			}
		}
	}
	least, allowed := math.MaxInt, orders[:]
	if m.sends {
		allowed = orders[:2]
	}
	for _, o := range allowed {
		least = min(least, apart[0][o[0]]+apart[1][o[1]]+apart[2][o[2]])
	}
	return least
}

// fit returns how well some choices foretell a lineup.
func (m *lineModel) fit(choices []coach.Choice, lineup coach.Lineup) (fit float64) {
	for i := range choices {
		fit += float64(choices[i].Chance * nearness(2*m.moves(&choices[i].Lines, &lineup)))
	}
	return fit
}

// learn scores the guesses of the last forecast, and keeps the lineup that came.
// If an earlier template forms that lineup, it returns the lines in that template's order.
func (m *lineModel) learn(g *live.Game) (known coach.Lineup) {
	came := sighting{team: g.Opponent, against: g.Team, lineup: coach.Lineup(g.Theirs)}
	m.trust.update(func(i int) float64 { return m.fit(m.guessed[i], came.lineup) })

	came.template = coach.TemplateOf(came.lineup)
	for _, s := range m.sightings {
		if m.misses(s.template, &came) == 0 {
			came.template, known = s.template, s.template.Lineup(came.team)
		}
	}
	came.template = m.refine(came.template, came.team)
	for i := range m.sightings {
		if s := &m.sightings[i]; m.misses(came.template, s) == 0 {
			s.template = came.template
		}
	}
	m.sightings = append(m.sightings[max(len(m.sightings)+1-mostSightings, 0):], came)
	return known
}

func (m *lineModel) misses(t coach.Template, s *sighting) int {
	return m.moves(new(t.Lineup(s.team)), &s.lineup)
}

// refine swaps a team's equal players in a template while that explains the earlier
// sightings better. One lineup cannot show which of two equal players went where.
func (m *lineModel) refine(t coach.Template, team coach.Team) coach.Template {
	explained := func(t coach.Template) (total float64) {
		for i := range m.sightings {
			total += nearness(m.misses(t, &m.sightings[i]))
		}
		return total
	}
	for most, improved := explained(t), true; improved; {
		improved = false
		for i := range team {
			for j := i + 1; j < len(team) && team[j] == team[i]; j++ {
				if t[i] == t[j] {
					continue
				}
				swapped := t
				swapped[i], swapped[j] = t[j], t[i]
				if total := explained(swapped); total > most {
					t, most, improved = swapped, total, true
				}
			}
		}
	}
	return t
}
