package conformance

//lint:file-ignore ST1005 A message may start with the name of the method at fault.

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
)

func (s subject[E]) checkDescriptions() error {
	return s.eachPair(func(a, b E, seed games.Seed) error {
		if profiler := s.game.Profiler; profiler != nil {
			values := make([]float64, len(profiler.Traits()))
			profiler.Profile(a, values)
			if i := slices.IndexFunc(values, notFinite); i >= 0 {
				return fmt.Errorf("trait %s is %v", profiler.Traits()[i].Name, values[i])
			}
		}
		if measurer := s.game.Measurer; measurer != nil {
			self, there, back := measurer.Distance(a, a), measurer.Distance(a, b), measurer.Distance(b, a)
			if self != 0 || there < 0 || !near(there, back, 1e-9) {
				return fmt.Errorf("the distance is %v to itself, %v there and %v back", self, there, back)
			}
		}
		if normaliser := s.game.Normaliser; normaliser != nil {
			built := normaliser.Normalise(a)
			if s.game.Play(built, b, seed) != s.game.Play(a, b, seed) {
				return fmt.Errorf("Normalise gives %s, which plays otherwise", s.game.Format(built))
			}
			if again := normaliser.Normalise(built); s.game.Format(again) != s.game.Format(built) {
				return fmt.Errorf("Normalise gives %s, and of that %s", s.game.Format(built), s.game.Format(again))
			}
		}
		if tracer := s.game.Tracer; tracer != nil && len(tracer.Trace(a, b, seed)) == 0 {
			return errors.New("the trace is empty")
		}
		return nil
	})
}

func notFinite(x float64) bool { return !finite(x) }

func (s subject[E]) checkAdvice() error {
	return s.somePairs(budget.Count(expectBudget, 2*s.info.ExpectCost, 2, 8), func(a, b E, _ games.Seed) error {
		advice := s.game.Adviser.Advise(a, b)
		if err := wellFormed(advice); err != nil {
			return err
		}
		if !reflect.DeepEqual(advice, s.game.Adviser.Advise(a, b)) {
			return errors.New("Advise says something else the second time")
		}
		return nil
	})
}

func wellFormed(findings games.Findings) error {
	for _, section := range findings.Sections {
		for _, row := range section.Rows {
			if len(section.Header) > 0 && len(row) != len(section.Header) {
				return fmt.Errorf("the row %q does not fit the header %q", row, section.Header)
			}
		}
	}
	var names []string
	for _, figure := range findings.Figures {
		if names = append(names, figure.Name); slices.ContainsFunc(figure.Values, notFinite) {
			return fmt.Errorf("the figure %s is %v, which is not finite", figure.Name, figure.Values)
		}
	}
	return figureNamesFit(names)
}

var snakeCase = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

func figureNamesFit(names []string) error {
	for _, name := range names {
		if !snakeCase.MatchString(name) {
			return fmt.Errorf("the figure %q needs a name in snake case, such as best_home", name)
		}
	}
	return distinctNames("figure", names)
}

func distinctNames(what string, names []string) error {
	for i, name := range names {
		if name == "" || slices.Contains(names[:i], name) {
			return fmt.Errorf("each %s needs a name of its own, but they are %q", what, names)
		}
	}
	return nil
}

func (s subject[E]) checkStudies() error {
	var names []string
	for _, study := range s.game.Analyser.Studies() {
		names = append(names, study.Name)
		if err := checkStudy(study); err != nil {
			return fmt.Errorf("%s: %w", study.Name, err)
		}
	}
	return distinctNames("study", names)
}

func checkStudy(study games.Study) error {
	if err := figureNamesFit(study.Figures); err != nil {
		return err
	}
	if study.Run == nil {
		return errors.New("it has no Run")
	}
	findings, _, err := runFor(workTime, func(ctx context.Context) (*games.Findings, error) {
		// A study may decline these rules, or be stopped, and then has nothing to check.
		if findings, err := study.Run(ctx, seed, 2); err == nil && ctx.Err() == nil {
			return &findings, nil
		}
		return nil, nil
	})
	if findings == nil {
		return err
	}
	var reported []string
	for _, figure := range findings.Figures {
		if len(figure.Values) == 1 {
			reported = append(reported, figure.Name)
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(reported)), slices.Sorted(slices.Values(study.Figures))) {
		return fmt.Errorf("its Figures are %q, but the one-valued figures that it reports are %q", study.Figures, reported)
	}
	return wellFormed(*findings)
}

func (s subject[E]) checkCurves() error {
	curves := s.game.RuleCharter.Curves()
	if len(curves.Y) != len(curves.Names) {
		return fmt.Errorf("there are %d lists in Y for the names %q; give one for each", len(curves.Y), curves.Names)
	}
	for i, y := range curves.Y {
		if len(y) != len(curves.X) || slices.ContainsFunc(slices.Concat(curves.X, y), notFinite) {
			return fmt.Errorf("%s is %v at %v; give one finite value for each finite X", curves.Names[i], y, curves.X)
		}
	}
	return distinctNames("curve", curves.Names)
}

// placeholder finds the part of a player's name that a user replaces, as in always:N or bid-<size>.
var placeholder = regexp.MustCompile(`[^\pL][A-Z]+\b|<.+>|\.\.\.|…`)

func (s subject[E]) checkPlayers() error {
	names := s.game.PlayerNamer.Players()
	for _, name := range names {
		player, err := s.game.Parse(name)
		if err == nil {
			err = s.legal(player, true)
		} else if placeholder.MatchString(name) {
			continue
		}
		if err != nil {
			return fmt.Errorf("%q cannot be entered (write any part that a user replaces in capitals, as in always:N): %w", name, err)
		}
	}
	return distinctNames("player", names)
}

func (s subject[E]) checkResizer() error {
	columns := max(s.info.Columns, 1)
	if same, more := s.game.Resizer.Resize(columns), s.game.Resizer.Resize(columns+1); same.Key == "" || more.Key == "" || same == more {
		return fmt.Errorf("Resize gives %+v for %d columns and %+v for %d; each must set a parameter to suit its count", same, columns, more, columns+1)
	}
	return nil
}

func (s subject[E]) checkHeadings() error {
	for _, word := range slices.Concat(s.info.Headings.Entry, s.info.Headings.Column) {
		if word == "" || word != strings.ToLower(strings.TrimSpace(word)) {
			return fmt.Errorf("%q can match no heading; write a word in lower case, with no space around it", word)
		}
	}
	return nil
}
