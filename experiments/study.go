package experiments

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// A studyLab has a game work out the answer to a question about itself. Nothing evolves.
type studyLab[E any] struct {
	*world[E]
	study games.Study
}

func newStudyLab[E any](a *arm, w *world[E]) (lab, error) {
	var studies []games.Study
	if student := w.game.Analyser; student != nil {
		studies = student.Studies()
	}
	var names []string
	for _, study := range studies {
		if names = append(names, study.Name); study.Name == a.study {
			for _, figure := range study.Figures {
				a.columns = append(a.columns, column{name: figure})
			}
			return studyLab[E]{w, study}, nil
		}
	}
	return nil, a.at("study", text.Unknown("study", a.study, names))
}

func (l studyLab[E]) run(ctx context.Context, s seeds, workers int) (*record, error) {
	findings, err := l.study.Run(ctx, s.own, workers)
	if err != nil {
		return nil, err
	}
	r := &record{Sections: findings.Sections}
	for _, name := range l.study.Figures {
		i := slices.IndexFunc(findings.Figures, func(f games.Figure) bool { return f.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("the study %s did not report its figure %s", l.study.Name, name)
		}
		value := math.NaN()
		if values := findings.Figures[i].Values; len(values) == 1 {
			value = values[0]
		}
		r.Series = append(r.Series, series{name, []number{newNumber(value)}})
	}
	return r, nil
}
