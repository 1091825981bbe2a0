package suggest

import "testing"

func TestNearest(t *testing.T) {
	known := []string{"owner", "order", "mode", "apache::vhost", "a", "File[/etc/motd]"}
	for name, want := range map[string]string{
		"onwer": "owner", "Mode": "mode", "mod": "mode", "apache::vhosts": "apache::vhost", "File[/etc/mtod]": "File[/etc/motd]",
		"owder": "order", "content": "", "b": "", "mode": "",
	} {
		if got := Nearest(name, known); got != want {
			t.Errorf("Nearest(%q) is %q, want %q", name, got, want)
		}
	}
}
