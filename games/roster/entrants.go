package roster

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/contender/contender/games/roster/internal/infer"
	"github.com/contender/contender/games/roster/internal/people"
	"github.com/contender/contender/internal/text"
)

// mergeDivisions keeps one row for an entrant who played in several divisions of a league.
func (r *reader[E]) mergeDivisions() {
	seen := map[[2]string]bool{}
	r.Entrants = slices.DeleteFunc(r.Entrants, func(e Entrant[E]) bool {
		key := [2]string{e.Name, r.game.Format(e.Entry)}
		repeated := seen[key] && e.Name != ""
		seen[key] = true
		return repeated
	})
}

// dropLate rejects the entrants who missed the deadline.
func (r *reader[E]) dropLate() error {
	deadline, err := people.ParseDeadline(r.file.options.Deadline)
	if err != nil {
		return err
	} else if !r.scan.Timed() {
		return errors.New("Options.Deadline needs a column of timestamps, and none was found; give it the heading Timestamp")
	}
	late, err := deadline.Missed(r.senders)
	if err != nil {
		return err
	}
	kept := 0
	for i, sender := range r.senders {
		if late[i] {
			r.Rejected = append(r.Rejected, Rejection{sender.Line, "sent after the deadline, at " + text.Plain(sender.Shown()), r.Entrants[i].Name, true})
			continue
		} else if sender.Time == "" {
			r.scan.Warnings.Add("has no timestamp, and is taken to be on time", sender.Line)
		}
		r.Entrants[kept], r.senders[kept] = r.Entrants[i], sender
		kept++
	}
	slices.SortStableFunc(r.Rejected, func(a, b Rejection) int { return a.Line - b.Line })
	if r.Entrants, r.senders = r.Entrants[:kept], r.senders[:kept]; kept == 0 {
		return tooFewValid{fmt.Errorf("every valid entry was sent after the deadline, %s", text.Quote(r.file.options.Deadline))}
	}
	return nil
}

// keepLatest keeps each person's latest valid row.
func (r *reader[E]) keepLatest() error {
	if !slices.ContainsFunc(r.senders, func(s people.Submission) bool { return s.Name+s.Email+s.ID != "" }) {
		r.note("no row has a name, an id or an e-mail address, so Options.Keep leaves them all; name the column with Options.NameColumn")
		return nil
	}
	kept, err := people.Latest(r.senders, r.scan.Timed() && r.file.options.Keep == KeepLast)
	if err != nil {
		return err
	}
	all := slices.Concat(r.senders, r.scan.Failed)
	for _, group := range people.Group(all) {
		if last := group[len(group)-1]; group[0] < len(r.senders) && last >= len(r.senders) {
			r.scan.Warnings.Add("invalid, so a valid entry by the same person is kept", all[last].Line)
		}
	}
	var dropped []int
	for i, k := 0, 0; i < len(r.Entrants); i++ {
		if k < len(kept) && kept[k] == i {
			r.Entrants[k] = r.Entrants[i]
			k++
		} else {
			dropped = append(dropped, r.Entrants[i].Line)
		}
	}
	if r.Entrants = r.Entrants[:len(kept)]; len(dropped) > 0 {
		r.note("%s: left out for a later entry by the same person", infer.ListLines(dropped))
	}
	return nil
}

// playerName returns an entry if it is a built-in player, with or without a setting after a colon.
func (r *reader[E]) playerName(entry string) string {
	kind, _, _ := strings.Cut(entry, ":")
	for _, player := range r.players {
		if known, _, _ := strings.Cut(player, ":"); known == kind && len(entry) <= 40 {
			return entry
		}
	}
	return ""
}

// nameEveryone calls unnamed entrants after their lines, and numbers those who share a name.
func (r *reader[E]) nameEveryone() {
	named := false
	var names strings.Builder // which saves an allocation for each
	for i := range r.Entrants {
		if e := &r.Entrants[i]; e.Name == "" {
			if names.Len() == 0 {
				names.Grow(len("line 1234567") * (len(r.Entrants) - i))
			}
			start := names.Len()
			names.Write(strconv.AppendInt(append(make([]byte, 0, 32), "line "...), int64(e.Line), 10))
			e.Name = names.String()[start:]
		} else {
			named = true
		}
	}
	if !named {
		return
	}
	taken := make(map[string]bool, len(r.Entrants))
	var repeats []*Entrant[E]
	for i, e := range r.Entrants {
		before := len(taken)
		if taken[e.Name] = true; len(taken) == before {
			repeats = append(repeats, &r.Entrants[i])
		}
	}
	if len(repeats) == 0 {
		return
	}
	shared, last := repeats[0].Name, map[string]int{}
	for _, e := range repeats {
		for name := e.Name; taken[e.Name]; {
			last[name] = max(last[name], 1) + 1
			e.Name = name + " (" + strconv.Itoa(last[name]) + ")"
		}
		taken[e.Name] = true
	}
	more := ""
	if len(repeats) > 1 {
		more = fmt.Sprintf(", and %d more are numbered likewise", len(repeats)-1)
	}
	if r.file.options.Keep == KeepAll {
		more += "; Options.Keep=last takes each person's latest entry"
	}
	r.note("duplicate name %s: the entrant on line %d is now %s%s", text.Quote(shared), repeats[0].Line, text.Quote(repeats[0].Name), more)
}

// checkEncoding warns of a guessed encoding that has made nonsense of a name.
func (r *reader[E]) checkEncoding() {
	if !r.file.document.Guessed {
		return
	}
	for _, e := range r.Entrants {
		// Western names have few accented letters together; other scripts, misread, have little else.
		if wide := len(e.Name) - utf8.RuneCountInString(e.Name); 2*wide > utf8.RuneCountInString(e.Name) {
			r.note("the text is not UTF-8, and as %s line %d is named %s; if that is wrong, give Options.Encoding, such as windows-1251, shift_jis or gbk",
				r.file.document.Encoding, e.Line, text.Quote(e.Name))
			return
		}
	}
}
