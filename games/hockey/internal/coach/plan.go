package coach

import "github.com/contender/contender/games"

// A Coach plays a game for both sides, keeping each side's lines from the other.
type Coach interface {
	Name() string
	// Cost is roughly the nanoseconds that Odds takes under the default rules.
	Cost() float64
	Plan(home, away Team) Plan
	// Odds returns the odds of that plan.
	Odds(home, away Team) Odds
}

// A Plan is how a coach would play one game. Each side draws
// its lineup in secret, and home's answer depends only on its own lineup and
// on away's first line.
type Plan struct {
	Home     []Choice
	Openings []Opening
}

// A Choice is a lineup and the chance of forming it.
type Choice struct {
	Lines  Lineup
	Chance float64
}

// An Opening is all that goes with one first line of away's.
type Opening struct {
	Away []Choice // the lineups that start with that line
	// Answers holds, for each of home's choices, the chance of answering with each of its lines.
	Answers [][LineCount]float64
}

// Odds are a game's expected goals, and the chance of each result.
type Odds struct {
	Home, Away float64
	net        [2*TeamSize + 1]float64 // by home's net goals, from -TeamSize
}

func (o *Odds) add(s Score, chance float64) {
	o.Home += float64(chance * float64(s.Home))
	o.Away += float64(chance * float64(s.Away))
	o.net[TeamSize+s.Net()] += float64(chance)
}

// Value returns home's expected net goals.
func (o *Odds) Value() float64 { return o.Home - o.Away }

// A Course is one way that a game can go.
type Course struct {
	Home, Away Lineup
	Answer     int // home's line against away's first
	Chance     float64
}

// courses yields every way that a plan can go.
func (p Plan) courses(yield func(Course) bool) {
	for _, opening := range p.Openings {
		for _, away := range opening.Away {
			for h, home := range p.Home {
				for answer, chance := range opening.Answers[h] {
					if chance > 0 && !yield(Course{home.Lines, away.Lines, answer, float64(away.Chance * home.Chance * chance)}) {
						return
					}
				}
			}
		}
	}
}

func (p Plan) odds(r *Rules) Odds {
	var total Odds
	for c := range p.courses {
		total.add(r.lookUpGame(c.Home, c.Away, c.Answer), c.Chance)
	}
	return total
}

// Likeliest returns the course with the greatest chance.
func (p Plan) Likeliest() Course {
	var best Course
	for c := range p.courses {
		if c.Chance > best.Chance {
			best = c
		}
	}
	return best
}

// PlayPair returns a's expected outcome of a game at home and a game away.
// Swapping a and b flips it to the last bit.
func PlayPair(c Coach, a, b Team) games.Outcome {
	first, second := c.Odds(a, b), c.Odds(b, a)
	outcome := games.Outcome{Points: [2]float64{first.Home + second.Away, first.Away + second.Home}}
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
