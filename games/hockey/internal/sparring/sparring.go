// Package sparring holds players with the habits of the course's students, to
// practise against. Each has its own coach.
package sparring

import (
	"math"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/live"
	"github.com/contender/contender/games/hockey/internal/teams"
)

// A Partner is a player that is entered by name.
type Partner struct {
	Name string
	// Solves is set for a player that needs the equilibrium mix and a plan for every game.
	Solves bool
	Start  func(s Setting) (live.Picker, live.Coach)
}

// A Setting is what a player has for one series.
type Setting struct {
	Space *teams.Space
	Plans coach.Coach
	// Safe returns the equilibrium mix, which may take seconds.
	Safe func() teams.Mix
	Rand *games.Rand
}

// Templates that students use.
var (
	blocks  = template("aaaaabbbbbccccc")
	upwards = template("cccccbbbbbaaaaa")
	dealt   = template("abcabcabcabcabc")
	snake   = template("abccbaabccbaabc")
	anchors = template("aaabbbbbcccccaa")
	stars   = template("abcaaaabbbbcccc")
)

func template(letters string) coach.Template { return coach.Template([]byte(letters)) }

// Partners lists the players.
var Partners = []Partner{
	{Name: "spar-loyal", Start: func(s Setting) (live.Picker, live.Coach) {
		return s.staying(math.MaxInt), s.coach(live.Greedy, dealt, blocks)
	}},
	{Name: "spar-cycle", Start: func(s Setting) (live.Picker, live.Coach) {
		return s.staying(0), s.coach(live.Thrifty, snake, upwards)
	}},
	{Name: "spar-stay", Start: func(s Setting) (live.Picker, live.Coach) {
		return s.staying(3), s.coach(live.Greedy, anchors, blocks)
	}},
	{Name: "spar-dice", Start: func(s Setting) (live.Picker, live.Coach) {
		c, presets := s.coach(live.Scoring, dealt, blocks), s.presets()
		c.home, c.away = append(c.home, stars), append(c.away, snake)
		return func(*live.Pair) coach.Team { return presets[s.Rand.IntN(len(presets))] }, c
	}},
	{Name: "spar-counter", Start: func(s Setting) (live.Picker, live.Coach) {
		return s.reacting(s.Space.Counter), s.coach(live.Thrifty, dealt, upwards)
	}},
	{Name: "spar-average", Start: func(s Setting) (live.Picker, live.Coach) {
		var seen teams.Mix
		return s.reacting(func(last coach.Team) coach.Team {
			seen = seen.Add(last, 1)
			return s.Space.Counter(s.Space.Nearest(seen.Average()))
		}), s.coach(live.JustWinning, stars, dealt)
	}},
	{Name: "spar-double", Start: func(s Setting) (live.Picker, live.Coach) {
		return s.reacting(func(last coach.Team) coach.Team { return s.Space.Counter(s.Space.Counter(last)) }), s.coach(live.Greedy, snake, anchors)
	}},
	{Name: "spar-search", Start: func(s Setting) (live.Picker, live.Coach) {
		return s.reacting(s.Space.NewScout(s.Rand).Reply), &live.Planned{Rules: &s.Space.Rules, Plans: s.Space.Fast, Rand: s.Rand}
	}},
	{Name: "spar-bait", Solves: true, Start: bait},
}

// presets returns the teams that did well in the course, or the nearest that the rules allow, in random order.
func (s Setting) presets() []coach.Team {
	presets := []coach.Team{
		{9, 9, 9, 9, 9, 8, 8, 8, 8, 8, 1, 1, 1, 1, 1},
		{10, 10, 10, 10, 10, 5, 5, 5, 5, 5, 3, 3, 3, 3, 3},
		{7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 4, 4, 4, 4, 4},
		{9, 9, 9, 9, 9, 9, 9, 9, 9, 4, 1, 1, 1, 1, 1},
	}
	for i, t := range presets {
		presets[i] = s.Space.Nearest(teams.Only(t).Average())
	}
	s.Rand.Shuffle(len(presets), func(i, j int) { presets[i], presets[j] = presets[j], presets[i] })
	return presets
}

// staying keeps each preset team until it has lost so many pairs, and then takes the next.
func (s Setting) staying(patience int) live.Picker {
	presets, turn, lost := s.presets(), 0, 0
	return func(last *live.Pair) coach.Team {
		if last != nil && last.Net() < 0 {
			lost++
		}
		if last != nil && lost >= patience {
			turn, lost = (turn+1)%len(presets), 0
		}
		return presets[turn]
	}
}

// reacting opens with a preset team, and then reacts to each of its opponent's.
func (s Setting) reacting(react func(coach.Team) coach.Team) live.Picker {
	return func(last *live.Pair) coach.Team {
		if last == nil {
			return s.presets()[0]
		}
		return react(last.Opponent)
	}
}

// bait keeps one team until its opponent has replied to it, and then, at a time of its own
// choosing, fields the best reply to that reply. It rests on the equilibrium mix before
// it offers another team. Its lines are an equilibrium's, so that they give nothing away.
func bait(s Setting) (live.Picker, live.Coach) {
	const (
		bite  = 1   // the edge over the lure that shows a reply
		rest  = 3   // pairs
		tries = 500 // teams, in the search for a reply
	)
	safe := s.Safe()
	lure, replies := safe.Draw(s.Rand), s.Space.NewReplies(safe)
	bitten, resting := false, 0
	return func(last *live.Pair) coach.Team {
		if resting > 0 {
			resting--
			return safe.Draw(s.Rand)
		}
		bitten = bitten || last != nil && last.Team == lure && s.Space.Edge(last.Opponent, lure) > bite
		if !bitten || s.Rand.IntN(3) == 0 {
			return lure
		}
		lure, bitten, resting = safe.Draw(s.Rand), false, rest
		replies.Search(teams.Only(last.Opponent), tries, s.Rand)
		punishment, _ := replies.Best(teams.Only(last.Opponent))
		return punishment
	}, &live.Planned{Rules: &s.Space.Rules, Plans: s.Plans, Rand: s.Rand}
}

// A simpleCoach draws one of a few templates, sends its lines in order, and answers by a habit.
type simpleCoach struct {
	Setting
	home, away []coach.Template
	habit      live.Habit
}

func (s Setting) coach(habit live.Habit, home, away coach.Template) *simpleCoach {
	return &simpleCoach{s, []coach.Template{home}, []coach.Template{away}, habit}
}

func (c *simpleCoach) Form(g *live.Game) coach.Lineup {
	templates := c.away
	if g.Home {
		templates = c.home
	}
	return templates[c.Rand.IntN(len(templates))].Lineup(g.Team)
}

func (c *simpleCoach) Choose(g *live.Game) int {
	if !g.Home {
		return 0
	}
	var likings []int
	for _, line := range g.Left {
		likings = append(likings, c.habit(live.NewOption(&c.Space.Rules, line, g.Theirs[len(g.Theirs)-1])))
	}
	return slices.Index(likings, slices.Max(likings))
}

func (*simpleCoach) Review(*live.Game) {}
