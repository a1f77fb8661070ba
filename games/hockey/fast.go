package hockey

// The fastCoach forms lines by rank, and answers on the guess that away has too.
type fastCoach struct{ table func() *table }

func (c fastCoach) name() string  { return "fast coach" }
func (c fastCoach) cost() float64 { return 4000 }

func (c fastCoach) odds(home, away team) odds { return c.plan(home, away).odds(c.table()) }

func (c fastCoach) plan(home, away team) plan {
	byRank := func(t team) lineup { return lineup{line(t[:]), line(t[lineSize:]), line(t[2*lineSize:])} }
	h, a, best := byRank(home), byRank(away), 0
	for answer := range lineCount {
		if c.table().game(h, a, answer).better(c.table().game(h, a, best)) {
			best = answer
		}
	}
	var answers [lineCount]float64
	answers[best] = 1
	return plan{[]choice{{h, 1}}, []opening{{[]choice{{a, 1}}, [][lineCount]float64{answers}}}}
}
