package evolve

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/text"
)

// A checkpoint is a run's state after a generation, with entries in their
// notation. It also holds all that the charts need, so they can be drawn
// without the game. On disk it is a header line, then JSON.
type checkpoint struct {
	Run        string        `json:"run"`         // the manifest's fingerprint
	Score      string        `json:"score"`       // what fitness counts
	MatchScore string        `json:"match_score"` // what a yardstick score counts
	Traits     []games.Trait `json:"traits"`
	Members    []savedMember `json:"members"`
	History    []Record      `json:"history"`
	// Findings is nil until this generation's final has been held and every other file written.
	Findings *findings `json:"findings,omitempty"`
}

type savedMember struct {
	Entry   string  `json:"entry"`
	Fitness float64 `json:"fitness"`
	Trials  int     `json:"trials,omitempty"`
	Age     int     `json:"age,omitempty"`
}

// checkpointHeader takes the format version and the SHA-256 of all that follows it.
const checkpointHeader = "contender checkpoint %d %s\n"

func (c *checkpoint) write(w io.Writer) error {
	body, err := json.Marshal(c)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, checkpointHeader, formatVersion, checksum(body)); err != nil {
		return err
	}
	_, err = w.Write(body)
	return err
}

func (c *checkpoint) save(dir string) error {
	return outdir.Write(filepath.Join(dir, checkpointFile), c.write)
}

// readCheckpoint returns nil if the run was stopped before it had one.
func readCheckpoint(dir string, m manifest) (*checkpoint, error) {
	file, err := openRegular(filepath.Join(dir, checkpointFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	c, err := parseCheckpoint(file)
	if err == nil && c.Run != m.fingerprint() {
		err = fmt.Errorf("it belongs to another run, or %s has been changed", manifestFile)
	}
	if err != nil {
		return nil, damagedCheckpoint(dir, err)
	}
	return c, nil
}

func damagedCheckpoint(dir string, cause error) error {
	return fmt.Errorf("the checkpoint %s is damaged: %w; delete it and resume, which repeats the run from its start",
		filepath.Join(dir, checkpointFile), cause)
}

func parseCheckpoint(file io.ReadSeeker) (*checkpoint, error) {
	start, err := io.ReadAll(io.LimitReader(file, 128))
	if err != nil {
		return nil, err
	}
	line, _, _ := strings.Cut(string(start), "\n")
	var version int
	var sum string
	if _, err := fmt.Sscanf(line+"\n", checkpointHeader, &version, &sum); err != nil || version < 1 {
		return nil, errors.New("it does not begin as a checkpoint does")
	} else if version > formatVersion {
		return nil, fmt.Errorf("it %w", laterFormat(version))
	}
	c := new(checkpoint)
	if err := decodeChecked(file, int64(len(line))+1, sum, c); err != nil {
		return nil, err
	}
	return c, c.checkShape()
}

// checkShape checks the lengths that tables and charts rely on.
func (c *checkpoint) checkShape() error {
	if len(c.History) == 0 {
		return errors.New("it has no history")
	}
	for g, record := range c.History {
		if record.Generation != g || len(record.TraitMeans) != len(c.Traits) || len(record.TraitDeviations) != len(c.Traits) {
			return fmt.Errorf("its record of generation %d is malformed", g)
		}
	}
	if f := c.Findings; f != nil {
		for _, values := range [][]float64{f.BestTraits, f.OpponentMeans, f.OpponentDeviations} {
			if values != nil && len(values) != len(c.Traits) {
				return errors.New("its findings are malformed")
			}
		}
	}
	return nil
}

// snapshot returns the run's state as a checkpoint.
func (r *run[E]) snapshot(m manifest) *checkpoint {
	c := &checkpoint{Run: m.fingerprint(), Traits: traitsOf(r.game), History: r.history}
	c.MatchScore = matchScoreName(r.task.info)
	c.Score = r.scoreName()
	c.Members = make([]savedMember, len(r.members))
	for i, m := range r.members {
		c.Members[i] = savedMember{r.game.Format(m.entry), m.fitness, m.trials, m.age}
	}
	return c
}

// restore is the reverse of snapshot.
func (r *run[E]) restore(c *checkpoint) (err error) {
	if len(c.Members) != r.Population {
		return fmt.Errorf("it holds %d entries, not %d", len(c.Members), r.Population)
	}
	r.members = make([]member[E], len(c.Members))
	for i, saved := range c.Members {
		r.members[i] = member[E]{fitness: saved.Fitness, trials: saved.Trials, age: saved.Age}
		if r.members[i].entry, err = parseSaved(r.game, saved.Entry); err != nil {
			return err
		}
	}
	crown(r.members)
	r.history, r.champions = c.History, make([]E, len(c.History))
	for g, record := range c.History {
		if r.champions[g], err = parseSaved(r.game, record.Champion); err != nil {
			return err
		}
	}
	return nil
}

func parseSaved[E any](game *games.Capabilities[E], notation string) (E, error) {
	entry, err := game.Parse(notation)
	if err != nil {
		err = fmt.Errorf("the game cannot read back %s: %w", text.Quote(notation), err)
	}
	return entry, err
}

func parseAll[E any](game *games.Capabilities[E], notations []string) (entries []E, err error) {
	entries = make([]E, len(notations))
	for i, notation := range notations {
		if entries[i], err = parseSaved(game, notation); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

func formatAll[E any](game *games.Capabilities[E], entries []E) []string {
	notations := make([]string, len(entries))
	for i, entry := range entries {
		notations[i] = game.Format(entry)
	}
	return notations
}
