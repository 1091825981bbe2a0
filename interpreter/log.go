package interpreter

import "github.com/purser-iac/purser/catalog"

type sayKey struct {
	text string
	at   catalog.Position
}

// Logs reports whether the log keeps messages of a level, so that a caller can spare itself the wording.
func (s *State) Logs(level catalog.Level) bool { return level >= s.options.LogLevel }

// Log adds a message to the log.
func (s *State) Log(message catalog.Message) {
	if s.Logs(message.Level) {
		s.result.Log = append(s.result.Log, message)
	}
}

// LogOnce adds a message unless it has added one with the same text and position.
func (s *State) LogOnce(message catalog.Message) {
	key := sayKey{message.Text, message.Position}
	if _, said := s.said[key]; said || !s.Logs(message.Level) {
		return
	}
	if s.said == nil {
		s.said = map[sayKey]struct{}{}
	}
	s.said[key] = struct{}{}
	s.Log(message)
}
