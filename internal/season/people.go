package season

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/contender/contender/internal/text"
)

// A person is one entrant through the rounds.
type person struct {
	spellings []string // of their name, in the order met
	places    []int    // 0 in a round that they missed
	worths    []float64
}

func (p *person) name() string { return p.spellings[0] }

// A Rename says that the name From is the person To.
type Rename struct{ From, To string }

func rename(rounds []Round, renames []Rename) error {
	for _, r := range renames {
		anywhere := func(test func(finish) bool) bool {
			return slices.ContainsFunc(rounds, func(round Round) bool { return slices.ContainsFunc(round.finishes, test) })
		}
		// A name is taken just as it is typed if anyone has it, and otherwise loosely.
		named := func(name string) func(finish) bool {
			if exact := func(f finish) bool { return f.name == name }; anywhere(exact) {
				return exact
			}
			return func(f finish) bool { return text.FoldName(f.name) == text.FoldName(name) }
		}
		from, to := named(r.From), named(r.To)
		if !anywhere(from) {
			return fmt.Errorf("there is nobody named %s to rename", text.Quote(r.From))
		}
		for _, round := range rounds {
			if slices.ContainsFunc(round.finishes, from) && slices.ContainsFunc(round.finishes, func(f finish) bool { return to(f) && !from(f) }) {
				return fmt.Errorf("%s and %s are both in %s, so they are not one person", text.Quote(r.From), text.Quote(r.To), round.File)
			}
			for i, f := range round.finishes {
				if from(f) {
					round.finishes[i].name = r.To
				}
			}
		}
	}
	return nil
}

// gather follows people through the rounds. Names that differ only as [text.FoldName] allows are one
// person's, unless some round has two such. Someone in several divisions of a league gets their best.
func gather(rounds []Round, by Measure) (people []*person) {
	shared := map[string]bool{}
	for _, round := range rounds {
		spelled := map[string]string{}
		for _, f := range round.finishes {
			folded := text.FoldName(f.name)
			if other, met := spelled[folded]; met && other != f.name {
				shared[folded] = true
			}
			spelled[folded] = f.name
		}
	}
	known := map[[2]string]*person{}
	for k, round := range rounds {
		for _, f := range round.finishes {
			key := [2]string{text.FoldName(f.name)}
			if shared[key[0]] {
				key[1] = f.name
			}
			p := known[key]
			if p == nil {
				p = &person{places: make([]int, len(rounds)), worths: make([]float64, len(rounds))}
				known[key], people = p, append(people, p)
			}
			if !slices.Contains(p.spellings, f.name) {
				p.spellings = append(p.spellings, f.name)
			}
			if p.places[k] == 0 || f.worth(by) > p.worths[k] {
				p.places[k], p.worths[k] = f.place, f.worth(by)
			}
		}
	}
	return people
}

var (
	unnamed  = regexp.MustCompile(`^line \d+$`)
	numbered = regexp.MustCompile(` \(\d+\)$`)
)

// nameWarnings tells of names that were taken for one person's, and of those that were not but may be.
func nameWarnings(people []*person) (warnings []string) {
	var absentees []*person
	for _, p := range people {
		for _, other := range p.spellings[1:] {
			warnings = append(warnings, fmt.Sprintf("%s is counted as %s", text.Quote(other), text.Quote(p.name())))
		}
		if slices.Contains(p.places, 0) {
			absentees = append(absentees, p)
		}
	}
	if i := slices.IndexFunc(people, func(p *person) bool { return unnamed.MatchString(p.name()) }); i >= 0 {
		warnings = append(warnings, fmt.Sprintf("some entrants have no name, such as %s, so they may be different people in each round", text.Quote(people[i].name())))
	}
	if i := slices.IndexFunc(people, func(p *person) bool { return numbered.MatchString(p.name()) }); i >= 0 {
		warnings = append(warnings, fmt.Sprintf("%s shared a name in some round, so check which of them is which", text.Quote(people[i].name())))
	}
	const mostCompared = 5000 // the work grows with its square
	if len(absentees) > mostCompared {
		return append(warnings, "too many entrants missed a round for their names to be compared")
	}
	words := make([]text.NameWords, len(absentees))
	for i, p := range absentees {
		words[i] = text.WordsOf(p.name())
		for j, other := range absentees[:i] {
			if !metIn(p, other) && words[i].NearlyMatch(words[j]) {
				warnings = append(warnings, fmt.Sprintf("%s and %s nearly match, and no round has both; if they are one person, add Options.Renames=%s",
					text.Quote(other.name()), text.Quote(p.name()), text.Command(p.name()+"="+other.name())))
			}
		}
	}
	return warnings
}

func metIn(p, q *person) bool {
	for k, place := range p.places {
		if place > 0 && q.places[k] > 0 {
			return true
		}
	}
	return false
}
