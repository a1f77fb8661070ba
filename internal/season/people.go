package season

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"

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
		found := false
		for _, round := range rounds {
			has := func(name string) bool {
				return slices.ContainsFunc(round.finishes, func(f finish) bool { return f.name == name })
			}
			if has(r.From) && has(r.To) {
				return fmt.Errorf("%s and %s are both in %s, so they are not one person", text.Quote(r.From), text.Quote(r.To), round.File)
			}
			for i, f := range round.finishes {
				if f.name == r.From {
					round.finishes[i].name, found = r.To, true
				}
			}
		}
		if !found {
			return fmt.Errorf("there is nobody named %s to rename", text.Quote(r.From))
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
	words := make([][]string, len(absentees))
	for i, p := range absentees {
		words[i] = bareWords(p.name())
		for j, other := range absentees[:i] {
			if !metIn(p, other) && nearlyMatch(words[i], words[j]) {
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

// bareWords returns a name's words and numbers, without case, accents or punctuation.
func bareWords(name string) []string {
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || r == '\'' {
			return -1
		}
		return r
	}, norm.NFD.String(text.FoldName(name)))
	return strings.FieldsFunc(bare, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// nearlyMatch allows a slip or two, words in another order, and words that are left out or cut short. Numbers must agree.
func nearlyMatch(a, b []string) bool {
	x, y := strings.Join(a, ""), strings.Join(b, "")
	digits := func(s string) string {
		return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsDigit(r) }), "")
	}
	if x == "" || y == "" || digits(x) != digits(y) {
		return false
	}
	m, n := utf8.RuneCountInString(x), utf8.RuneCountInString(y)
	if slips := min(max(m, n)/4, 1+max(m, n)/10, 2); max(m-n, n-m) <= slips && m < 200 && levenshtein.ComputeDistance(x, y) <= slips {
		return true
	}
	if len(a) > len(b) {
		a, b = b, a
	}
	whole, unused := false, slices.Clone(b)
	for _, word := range a {
		i := slices.Index(unused, word)
		if whole = whole || i >= 0; i < 0 {
			i = slices.IndexFunc(unused, func(other string) bool { return strings.HasPrefix(other, word) || strings.HasPrefix(word, other) })
		}
		if i < 0 {
			return false
		}
		unused = slices.Delete(unused, i, i+1)
	}
	return whole
}
