// Reads each cloud.conf of a JSON array with gcfg, and prints what it made of them.
// The fields have the names and types of the two OpenStack providers' own.
package main

import (
	"encoding/json"
	"log"
	"os"
	"time"

	"gopkg.in/gcfg.v1"
)

type duration struct{ time.Duration }

func (d *duration) UnmarshalText(text []byte) (err error) {
	d.Duration, err = time.ParseDuration(string(text))
	return err
}

func (d duration) MarshalJSON() ([]byte, error) { return json.Marshal(d.Seconds()) }

type config struct {
	Global struct {
		AuthURL                     string `gcfg:"auth-url"`
		Region, Username, Password  string
		TenantID                    string `gcfg:"tenant-id"`
		DomainName                  string `gcfg:"domain-name"`
		ApplicationCredentialID     string `gcfg:"application-credential-id"`
		ApplicationCredentialSecret string `gcfg:"application-credential-secret"`
	}
	LoadBalancer struct {
		UseOctavia        bool     `gcfg:"use-octavia"`
		SubnetID          string   `gcfg:"subnet-id"`
		CreateMonitor     bool     `gcfg:"create-monitor"`
		MonitorDelay      duration `gcfg:"monitor-delay"`
		MonitorTimeout    duration `gcfg:"monitor-timeout"`
		MonitorMaxRetries uint     `gcfg:"monitor-max-retries"`
	}
	BlockStorage struct {
		IgnoreVolumeAZ bool `gcfg:"ignore-volume-az"`
	}
	Route struct {
		RouterID string `gcfg:"router-id"`
	}
	Metadata struct {
		SearchOrder    string   `gcfg:"search-order"`
		RequestTimeout duration `gcfg:"request-timeout"`
	}
}

type result struct {
	config
	Error string `json:",omitempty"`
}

func main() {
	var texts []string
	if err := json.NewDecoder(os.Stdin).Decode(&texts); err != nil {
		log.Fatal(err)
	}
	results := make([]result, len(texts))
	for i, text := range texts {
		if err := gcfg.ReadStringInto(&results[i].config, text); err != nil {
			results[i].Error = err.Error()
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(results); err != nil {
		log.Fatal(err)
	}
}
