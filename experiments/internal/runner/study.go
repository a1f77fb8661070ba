package runner

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// A studyArm has a game work out the answer to a question about itself. Nothing evolves.
type studyArm struct{ study games.Study }

func newStudyArm(a *spec.Arm, analyser games.Analyser) (armRunner, error) {
	var studies []games.Study
	if analyser != nil {
		studies = analyser.Studies()
	}
	var names []string
	for _, study := range studies {
		if names = append(names, study.Name); study.Name == a.Study {
			for _, figure := range study.Figures {
				a.Columns = append(a.Columns, spec.Column{Name: figure})
			}
			a.Exact = study.Exact
			return studyArm{study}, nil
		}
	}
	return nil, a.At("study", text.Unknown("study", a.Study, names))
}

func (a studyArm) run(ctx context.Context, s seeds, workers int) (*store.Record, error) {
	findings, err := a.study.Run(ctx, s.own, workers)
	if err != nil {
		return nil, err
	}
	r := &store.Record{Sections: findings.Sections}
	for _, name := range a.study.Figures {
		i := slices.IndexFunc(findings.Figures, func(f games.Figure) bool { return f.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("the study %s did not report its figure %s", a.study.Name, name)
		}
		value := math.NaN()
		if values := findings.Figures[i].Values; len(values) == 1 {
			value = values[0]
		}
		r.Series = append(r.Series, store.Series{Name: name, Values: []store.Number{store.NewNumber(value)}})
	}
	return r, nil
}
