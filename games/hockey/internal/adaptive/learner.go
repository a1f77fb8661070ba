package adaptive

import (
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/live"
)

// These trade goals won from a weak coach against goals lost to a sound one.
const (
	leastGain   = 0.1 // over the plan's value, that a forecast must promise
	worstRecord = -1  // in goals, at which a seat goes back to the plan until its record has faded
)

// The most lineups of a forecast that a reply is weighed against. Each costs far more away.
const (
	mostAtHome = 60
	mostAway   = 10
)

// A learner is the adaptive player's live.Coach.
type learner struct {
	planned    live.Planned
	allowance  *allowance
	home, away seat
	answers    *answerModel

	// Of the game in hand:
	expected []coach.Choice // the opponent's lineups
	value    float64        // the net goals that the plan guarantees us
	acted    bool           // whether our lines reply to the forecast
}

// A seat is what has been learned from our games at home, or from those away.
type seat struct {
	lines  lineModel
	record float64 // what replies have gained on the plans' values, fading with age
}

func newLearner(rules *coach.Rules, plans coach.Coach, shared *allowance, rng *games.Rand) *learner {
	return &learner{
		planned: live.Planned{Rules: rules, Plans: plans, Rand: rng}, allowance: shared,
		home: seat{lines: lineModel{sends: true}}, answers: newAnswerModel(rules),
	}
}

func (l *learner) seat(g *live.Game) *seat {
	if g.Home {
		return &l.home
	}
	return &l.away
}

// Form implements live.Coach.
func (l *learner) Form(g *live.Game) coach.Lineup {
	plan, odds, seat := l.planned.Plans.Plan(g.Seats()), l.planned.Plans.Odds(g.Seats()), l.seat(g)
	if g.Home {
		l.value, l.expected = odds.Value(), seat.lines.forecast(g, plan.Away())
	} else {
		l.value, l.expected = -odds.Value(), seat.lines.forecast(g, plan.Home)
	}
	if l.acted = false; len(seat.lines.sightings) > 0 && seat.record > worstRecord && l.planned.Rand.Float64() < l.allowance.chance() {
		lineup, net := l.reply(g)
		if l.acted = net > l.value+leastGain; l.acted {
			return lineup
		}
	}
	return l.planned.Form(g)
}

func (l *learner) reply(g *live.Game) (coach.Lineup, float64) {
	if g.Home {
		return l.planned.Rules.BestAtHome(g.Team, likeliest(l.expected, mostAtHome))
	}
	return l.answers.bestAway(g.Team, likeliest(l.expected, mostAway))
}

// Choose implements live.Coach.
func (l *learner) Choose(g *live.Game) int {
	switch {
	case g.Home && len(g.Ours) == 0 && l.acted:
		return l.planned.Rules.BestAnswer(coach.Lineup(g.Left), l.completions(g))
	case !g.Home && len(g.Ours) == 1:
		// A sound coach does as well against either order, so this choice risks nothing.
		return l.answers.bestSecond(g.Left, likeliest(l.completions(g), mostAway))
	}
	return l.planned.Choose(g)
}

// completions weighs every lineup that starts with the opponent's first line by how near it is to the forecast.
func (l *learner) completions(g *live.Game) (choices []coach.Choice) {
	expected := likeliest(l.expected, mostAtHome)
	for _, lineup := range g.Opponent.Completions(g.Theirs[0]) {
		// Some coaches answer in the order of their template.
		if likely := expected[0].Lines[:]; slices.Index(likely, lineup[1]) > slices.Index(likely, lineup[2]) {
			lineup[1], lineup[2] = lineup[2], lineup[1]
		}
		choices = append(choices, coach.Choice{Lines: lineup, Chance: l.seat(g).lines.fit(expected, lineup)})
	}
	return choices
}

// Review implements live.Coach.
func (l *learner) Review(g *live.Game) {
	seat := l.seat(g)
	if known := seat.lines.learn(g); !g.Home {
		l.answers.learn(g, known)
	}
	if seat.record = float64(seat.record * recordFading); l.acted {
		gain := float64(g.Net) - l.value
		seat.record += gain
		l.allowance.goals += gain
	}
}
