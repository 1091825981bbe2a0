package cli

import (
	"hash/maphash"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/report"
)

// rememberedMessages bounds how many different messages a fleet checks for repeats.
const rememberedMessages = 1 << 16

// A fleetLog prints each node's messages as they arrive.
type fleetLog struct {
	call     *invocation
	progress *fleet.Progress
	seed     maphash.Seed
	said     map[uint64]bool
	repeats  int
}

func (l *fleetLog) add(result *fleet.Result) {
	about := report.Subject{Node: result.Name, Secrets: &result.Secrets}
	for _, message := range result.Log {
		if message.Level < l.call.logLevel || l.isRepeat(message, result.Name) {
			l.call.log.Record(about, message)
			continue
		}
		l.progress.Erase()
		l.call.log.Print(about, message)
	}
}

// isRepeat spares people the same message from every node. A JSON log is for programs, and has them all.
func (l *fleetLog) isRepeat(m catalog.Message, node string) bool {
	if l.call.logFormat == report.JSON {
		return false
	}
	if m.Level >= catalog.LevelWarning {
		m.Text = fleet.WithoutNode(m.Text, node)
	}
	type identity struct {
		level catalog.Level
		text  string
		at    catalog.Position
	}
	key := maphash.Comparable(l.seed, identity{m.Level, m.Text, m.Position})
	if l.said[key] {
		l.repeats++
		return true
	}
	if len(l.said) < rememberedMessages {
		l.said[key] = true
	}
	return false
}

func (l *fleetLog) countRepeats() {
	if l.repeats > 0 {
		l.call.log.Print(report.Subject{}, catalog.Message{
			Level: catalog.LevelNotice,
			Text:  report.Counted(l.repeats, "repeated message") + " not shown; --log-format json has them all",
		})
	}
}
