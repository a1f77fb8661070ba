package main_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestReleasedJSONKeysRemain(t *testing.T) {
	keys := func(t *testing.T, lines string) string {
		dir := withInputs(t)
		var printed []byte
		for line := range strings.SplitSeq(lines, " && ") {
			printed = output(t, dir, line+" --json")
		}
		return keyList(decode(t, printed))
	}
	eachRelease(t, "keys.txtar", func(t *testing.T, path string) {
		eachCase(t, path, keys, func(t *testing.T, line, want string) {
			if strings.HasPrefix(line, "counter hockey ") {
				// That bound was wrong, as a manager can exceed it. It holds for fixed teams, so it is now their proof's.
				want = strings.Replace(want, ".bound number\n", ".proof.bound number\n", 1)
			}
			wantLines(t, keys(t, line), want)
		})
	})
}

// keyList gives each key path and its type on a line, as in ".best[].entry string".
func keyList(object map[string]any) string {
	var lines []string
	var walk func(path string, value any)
	walk = func(path string, value any) {
		lines = append(lines, path+" "+jsonType(value)+"\n")
		switch value := value.(type) {
		case map[string]any:
			for key, member := range value {
				walk(path+"."+key, member)
			}
		case []any:
			for _, item := range value {
				walk(path+"[]", item)
			}
		}
	}
	for key, member := range object {
		walk("."+key, member)
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "")
}

func jsonType(value any) string {
	switch value.(type) {
	case map[string]any:
		return "object"
	case []any:
		return "array"
	case string:
		return "string"
	case float64:
		return "number"
	case bool:
		return "boolean"
	}
	return "null"
}

func TestReleasedSeedsGiveTheSameFigures(t *testing.T) {
	record := func(t *testing.T, line string) string {
		text, err := json.Marshal(figures(t, line))
		must(t, err)
		return strings.ReplaceAll(string(text), "},{", "},\n{") + "\n"
	}
	eachRelease(t, "figures.txtar", func(t *testing.T, path string) {
		eachCase(t, path, record, func(t *testing.T, line, recorded string) {
			got, want := figures(t, line), decode(t, []byte(recorded))
			wantLines(t, keyList(got), keyList(want))
			wantFigures(t, "", got, want)
		})
	})
}

// figures returns a command's JSON. That lacks the head-to-head table, which is
// added from the workbook if the command writes one.
func figures(t *testing.T, line string) map[string]any {
	dir := withInputs(t)
	result := decode(t, output(t, dir, line+" --json"))
	if name := regexp.MustCompile(`\S+\.xlsx`).FindString(line); name != "" {
		book, err := excelize.OpenFile(filepath.Join(dir, name), excelize.Options{RawCellValue: true})
		must(t, err)
		defer book.Close()
		rows, err := book.GetRows("Head-to-head")
		must(t, err)
		table, err := json.Marshal(map[string][][]string{"rows": rows[1:]})
		must(t, err)
		result["workbook's head to head"] = decode(t, table)
	}
	return result
}

// wordingKeys hold prose, which may be rewritten.
var wordingKeys = []string{"header", "notes", "played_by", "ranked_by", "reason", "title"}

// wantFigures reports where got differs from want, apart from new keys, new columns and wording.
func wantFigures(t *testing.T, path string, got, want any) {
	t.Helper()
	if jsonType(got) != jsonType(want) {
		t.Errorf("%s is %v, but the release gave %v", path, got, want)
		return
	}
	same := true
	switch want := want.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(want)) {
			if !slices.Contains(wordingKeys, key) {
				wantFigures(t, path+"."+key, got.(map[string]any)[key], want[key])
			}
		}
	case []any:
		got := got.([]any)
		if tableRow.MatchString(path) {
			same = isSubsequence(numbersIn(want), numbersIn(got))
		} else if same = len(got) == len(want); same {
			for i := range want {
				wantFigures(t, fmt.Sprintf("%s[%d]", path, i), got[i], want[i])
			}
		}
	case float64:
		// Standings are rounded to nine decimals, and beyond that the order of a sum shows.
		same = math.Abs(got.(float64)-want) <= 1e-9+1e-12*math.Abs(want)
	case string:
		if strings.HasSuffix(path, "method") { // "exact" or "sampled", and then prose
			same = firstWord.FindString(got.(string)) == firstWord.FindString(want)
		} else {
			same = got == want
		}
	default:
		same = got == want
	}
	if !same {
		t.Errorf("%s is %v, but the release gave %v", path, got, want)
	}
}

var (
	tableRow  = regexp.MustCompile(`\.rows\[\d+\]$`)
	firstWord = regexp.MustCompile(`\w+`)
	number    = regexp.MustCompile(`-?\d+(\.\d+)?`)
)

func numbersIn(cells []any) []string { return number.FindAllString(fmt.Sprint(cells), -1) }

func isSubsequence(part, whole []string) bool {
	for _, item := range whole {
		if len(part) > 0 && part[0] == item {
			part = part[1:]
		}
	}
	return len(part) == 0
}
