package hockey

import "github.com/contender/contender/games"

// A coach plays a game from both benches, keeping each side's lines from the other.
type coach interface {
	name() string
	// cost is roughly the nanoseconds that odds takes.
	cost() float64
	plan(home, away team) plan
	// odds returns the odds of that plan.
	odds(home, away team) odds
}

// A plan is how a coach would play one game. Each side draws
// its lineup in secret, and home's answer depends only on its own lineup and
// on away's first line.
type plan struct {
	home     []choice
	openings []opening
}

// A choice is a lineup and the chance of forming it.
type choice struct {
	lines  lineup
	chance float64
}

// An opening is all that goes with one first line of away's.
type opening struct {
	away []choice // the lineups that start with that line
	// answers holds, for each of home's choices, the chance of answering with each of its lines.
	answers [][lineCount]float64
}

// odds are a game's expected goals, and the chance of each result.
type odds struct {
	home, away float64
	net        [2*teamSize + 1]float64 // by home's net goals, from -teamSize
}

func (o *odds) add(s score, chance float64) {
	o.home += float64(chance * float64(s.home))
	o.away += float64(chance * float64(s.away))
	o.net[teamSize+s.net()] += float64(chance)
}

// value returns home's expected net goals.
func (o *odds) value() float64 { return o.home - o.away }

// A course is one way that a game can go.
type course struct {
	home, away lineup
	answer     int // home's line against away's first
	chance     float64
}

// courses yields every way that a plan can go.
func (p plan) courses(yield func(course) bool) {
	for _, opening := range p.openings {
		for _, away := range opening.away {
			for h, home := range p.home {
				for answer, chance := range opening.answers[h] {
					if chance > 0 && !yield(course{home.lines, away.lines, answer, float64(away.chance * home.chance * chance)}) {
						return
					}
				}
			}
		}
	}
}

func (p plan) odds(r *Rules) odds {
	var total odds
	for c := range p.courses {
		total.add(r.lookUpGame(c.home, c.away, c.answer), c.chance)
	}
	return total
}

func (p plan) likeliest() course {
	var best course
	for c := range p.courses {
		if c.chance > best.chance {
			best = c
		}
	}
	return best
}

// playPair returns a's expected outcome of a game at home and a game away.
// Swapping a and b flips it to the last bit.
func playPair(c coach, a, b team) games.Outcome {
	first, second := c.odds(a, b), c.odds(b, a)
	outcome := games.Outcome{Points: [2]float64{first.home + second.away, first.away + second.home}}
	var firstBelow, secondBelow float64
	for net := range first.net {
		outcome.Wins += float64(first.net[net] * secondBelow)
		outcome.Ties += float64(first.net[net] * second.net[net])
		outcome.Losses += float64(second.net[net] * firstBelow)
		firstBelow += first.net[net]
		secondBelow += second.net[net]
	}
	return outcome
}
