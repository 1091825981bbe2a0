package diff

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// An Identity is the names and addresses of one node, each with the placeholder that stands for it in a group.
type Identity []replacement

// IdentityOf reads a node's facts, which may be nil.
func IdentityOf(certname string, facts *value.Hash) Identity {
	var own Identity
	add := func(text, placeholder string) {
		known := slices.ContainsFunc(own, func(r replacement) bool { return r.old == text })
		if text != "" && !known && text != "127.0.0.1" && text != "::1" && text != "localhost" {
			own = append(own, replacement{text, placeholder})
		}
	}
	networking := member(facts, "networking")
	add(certname, "<certname>")
	for _, name := range [][2]string{
		{"fqdn", "fqdn"}, {"hostname", "hostname"}, {"ip", "ipaddress"}, {"ip6", "ipaddress6"}, {"mac", "macaddress"},
	} {
		add(scalar(member(networking, name[0])), "<"+name[0]+">")
		add(scalar(member(facts, name[1])), "<"+name[0]+">")
	}
	short, _, _ := strings.Cut(certname, ".")
	add(short, "<hostname>")
	if interfaces, ok := member(networking, "interfaces").(*value.Hash); ok {
		for _, entry := range interfaces.Entries() {
			for _, name := range []string{"ip", "ip6", "mac"} {
				add(scalar(member(entry.Value, name)), "<"+name+" of "+scalar(entry.Key)+">")
			}
		}
	}
	slices.SortStableFunc(own, longestFirst)
	return own
}

func member(of value.Value, key string) value.Value {
	hash, ok := of.(*value.Hash)
	if !ok || hash == nil {
		return nil
	}
	found, _ := hash.GetString(key)
	return found
}

func (own Identity) text(text string) string { return replaceWords(text, own) }

func (own Identity) texts(texts []string) []string { return mapped(texts, own.text) }

func mapped[T any](list []T, change func(T) T) []T {
	list = slices.Clone(list)
	for i := range list {
		list[i] = change(list[i])
	}
	return list
}

// generalize returns a copy of a finding with placeholders for the node's names and addresses.
func (own Identity) generalize(f Finding) Finding {
	if f.Cause != nil {
		f.Cause = &Cause{Message: own.text(f.Cause.Message), Place: f.Cause.Place}
		return f
	}
	c := *f.Change
	c.ID, c.Note, c.Refreshes = own.text(c.ID), own.text(c.Note), sortedSet(own.texts(c.Refreshes))
	c.Ordering = sortOrdering(mapped(c.Ordering, func(o Ordering) Ordering { o.Other = own.text(o.Other); return o }))
	c.Attributes = mapped(c.Attributes, func(a Attribute) Attribute {
		if path := strings.IndexAny(a.Name, "./"); path >= 0 {
			a.Name = a.Name[:path] + own.text(a.Name[path:])
		}
		a.From, a.To = Value(a.From.rewrite(own.text, unchanged)), Value(a.To.rewrite(own.text, unchanged))
		a.Fragments = sortedSet(own.texts(a.Fragments))
		a.Diff = mapped(a.Diff, func(line string) string {
			if strings.HasPrefix(line, "@") || strings.HasPrefix(line, `\`) {
				return line
			}
			return own.text(line)
		})
		return a
	})
	f.Change = &c
	return f
}
