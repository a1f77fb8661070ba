package roster

import (
	"strings"
	"testing"

	"github.com/contender/contender/internal/toy"
)

func TestDeadlines(t *testing.T) {
	for _, c := range []struct{ deadline, stamp, want string }{
		{"2026-03-04 17:00", "2026-03-04 17:00:00", "in"},
		{"2026-03-04 17:00", "2026-03-04 17:00:01", "late"},
		{"2026-03-04", "2026-03-04 23:59:59", "in"},
		{"2026-03-04", "2026-03-05", "late"},
		{"4 March 2026 5:00 pm", "2026/03/04 5:01:00 PM", "late"},
		{"2026-03-04 17:00", "2026/03/04 4:59:00 PM GMT-5", "in"},
		{"2026-03-04 17:00", "2026-03-04T17:30:00+09:00", "late"},
		{"2026-03-04 17:00 UTC", "2026-03-04T17:30:00+09:00", "in"},
		{"2026-03-04T17:00:00+01:00", "2026-03-04 16:30 UTC", "late"},
		{"2026-03-04 17:00", "46085.708333333336", "in"},
		{"2026-03-04 17:00", "46085.709", "late"},
		{"2026-03-20", "21/3/2026 09:00", "late"},
		{"2026-06-01", "3/4/2026 09:00", "in"},
		{"2026-03-04 17:00", "", "in"},

		{"2026-03-20", "3/4/2026 09:00", "line 3: whether \"3/4/2026 09:00\" is late depends on whether the day or the month"},
		{"2026-03-04 17:00 UTC", "2026-03-04 16:00", "depends on its time zone"},
		{"2026-03-04 17:00", "2026-03-04", "depends on its time of day"},
		{"2026-03-04 17:00", "2026-03-04 4:00 xyz", `depends on what "xyz" means`},
		{"2026-03-04 17:00", "soon", "its date, which cannot be read"},
		{"3/4/2026", "2026-03-04", "could have the day or the month first"},
		{"17:00", "2026-03-04", "cannot be read"},
		{"20260304", "2026-03-04", "cannot be read"},
		{"1999-01-01", "2026-03-04", "every valid entry was sent after the deadline"},
	} {
		file, err := Load("f", strings.NewReader("Timestamp,name,entry\n2026-01-01 09:00,Ada,1\n"+c.stamp+",Bo,2\n"), Options{Deadline: c.deadline, Strict: true})
		if err != nil {
			t.Fatal(err)
		}
		got := "in"
		if r, err := Read(file, toy.Higher(3)); err != nil {
			got = err.Error()
		} else if len(r.Entrants) == 1 && r.Rejected[0].Late && r.Rejected[0].Name == "Bo" {
			got = "late"
		}
		if got != c.want && (len(c.want) < 5 || !strings.Contains(got, c.want)) {
			t.Errorf("%q by %q: got %s, want %s", c.stamp, c.deadline, got, c.want)
		}
	}
}

func TestADeadlineNeedsTimestamps(t *testing.T) {
	file, err := Load("f", strings.NewReader("name,entry\nAda,1\n"), Options{Deadline: "2026-03-04"})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Read(file, toy.Higher(3)); err == nil || !strings.Contains(err.Error(), "needs a column of timestamps") {
		t.Errorf("got %v", err)
	}
}
