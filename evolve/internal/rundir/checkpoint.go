package rundir

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contender/contender/games"
)

// A Checkpoint is a run's state after a generation, with entries in their
// notation. It also holds all that the charts need, so they can be drawn
// without the game. On disk it is a header line, then JSON.
type Checkpoint struct {
	Run        string        `json:"run"`         // the manifest's fingerprint
	Score      string        `json:"score"`       // what fitness counts
	MatchScore string        `json:"match_score"` // what a yardstick score counts
	Traits     []games.Trait `json:"traits"`
	Members    []Member      `json:"members"`
	History    []Record      `json:"history"`
	// Map is nil unless the model keeps one.
	Map *Map `json:"map,omitempty"`
	// Measuring counts the matches so far that History leaves out, since they selected nothing.
	Measuring int64 `json:"measuring,omitempty"`
	// Probes tell whether the game is still the same.
	Probes []Probe `json:"probes,omitempty"`
	// Findings is nil until this generation's final has been held and every other file written.
	Findings *Findings `json:"findings,omitempty"`
}

// A Probe is one match, with each side's score.
type Probe struct {
	Entries [2]string  `json:"entries"`
	Scores  [2]float64 `json:"scores"`
}

// A Member is an entry of the population.
type Member struct {
	Entry   string  `json:"entry"`
	Fitness float64 `json:"fitness"`
	Trials  int     `json:"trials,omitempty"`
	Age     int     `json:"age,omitempty"`
}

// A Record is an evolve.Record, and is explained there.
type Record struct {
	Generation      int       `json:"generation"`
	Best            float64   `json:"best"`
	Mean            float64   `json:"mean"`
	Spread          float64   `json:"spread"`
	Yardstick       float64   `json:"yardstick"`
	BestYardstick   float64   `json:"best_yardstick"`
	Diversity       float64   `json:"diversity"`
	Matches         int64     `json:"matches"`
	Events          int64     `json:"events"`
	Drawn           float64   `json:"drawn"`
	TraitMeans      []float64 `json:"trait_means"`
	TraitDeviations []float64 `json:"trait_deviations"`
	Champion        string    `json:"champion"`
}

// A Finalist is an evolve.Finalist in notation.
type Finalist struct {
	Entry   string  `json:"entry"`
	Fitness float64 `json:"fitness"`
	Method  string  `json:"method"`
	Margin  float64 `json:"margin"`
}

// Findings are what a finished run's tables and charts show besides its history.
type Findings struct {
	Best    []Finalist `json:"best"`
	Hurried bool       `json:"hurried,omitempty"`
	// Remarks say how the best are built, and which are in the field already.
	Remarks []string `json:"remarks,omitempty"`
	// Prospects is nil unless the manifest has a contest.
	Prospects *Prospects `json:"prospects,omitempty"`
	// Matches counts all that the run played.
	Matches int64 `json:"matches,omitempty"`
	// Opponents is empty if the best were scored against the field, which the folder keeps anyway.
	Opponents     []string `json:"opponents,omitempty"`
	OpponentCount int      `json:"opponent_count"`

	BestTraits         []float64 `json:"best_traits,omitempty"`
	OpponentMeans      []float64 `json:"opponent_means,omitempty"`
	OpponentDeviations []float64 `json:"opponent_deviations,omitempty"`

	Champions  Crosstable    `json:"champions"`
	HeadToHead Crosstable    `json:"head_to_head"`
	Curves     *games.Curves `json:"curves,omitempty"`
}

// A Crosstable holds the lead that each row's entry has over each column's.
type Crosstable struct {
	Names []string    `json:"names"`
	Leads [][]float64 `json:"leads"`
	Unit  string      `json:"unit"`
	Note  string      `json:"note"` // how the leads were measured
	// Gains says that each is instead the row's score against the column, less the column's own.
	Gains bool `json:"gains,omitempty"`
}

func (t Crosstable) square() bool {
	return len(t.Leads) == len(t.Names) && !slices.ContainsFunc(t.Leads, func(row []float64) bool { return len(row) != len(t.Names) })
}

// checkpointHeader takes the format version and the SHA-256 of all that follows it.
const checkpointHeader = "contender checkpoint %d %s\n"

func (c *Checkpoint) write(w io.Writer) error {
	body, err := json.Marshal(c)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, checkpointHeader, firstFormat, checksum(body)); err != nil {
		return err
	}
	_, err = w.Write(body)
	return err
}

// readCheckpoint returns nil if the run was stopped before it had one.
func readCheckpoint(dir string, m Manifest) (*Checkpoint, error) {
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

func parseCheckpoint(file io.ReadSeeker) (*Checkpoint, error) {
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
	c := new(Checkpoint)
	if err := decodeChecked(file, int64(len(line))+1, sum, c); err != nil {
		return nil, err
	}
	return c, c.checkShape()
}

// checkShape checks the lengths that tables and charts rely on.
func (c *Checkpoint) checkShape() error {
	if len(c.History) == 0 {
		return errors.New("it has no history")
	}
	for g, record := range c.History {
		if record.Generation != g || len(record.TraitMeans) != len(c.Traits) || len(record.TraitDeviations) != len(c.Traits) {
			return fmt.Errorf("its record of generation %d is malformed", g)
		}
	}
	if c.Map != nil && !c.Map.wellFormed(len(c.Traits), len(c.Members)) {
		return errors.New("its map is malformed")
	}
	if f := c.Findings; f != nil {
		if !f.Champions.square() || !f.HeadToHead.square() {
			return errors.New("its crosstables are malformed")
		}
		for _, values := range [][]float64{f.BestTraits, f.OpponentMeans, f.OpponentDeviations} {
			if values != nil && len(values) != len(c.Traits) {
				return errors.New("its findings are malformed")
			}
		}
		if p := f.Prospects; p != nil && (len(f.Best) == 0 || len(p.Entries) != len(f.Best) || len(p.Spreads) != len(c.Traits)) {
			return errors.New("its outlook is malformed")
		}
	}
	return nil
}
