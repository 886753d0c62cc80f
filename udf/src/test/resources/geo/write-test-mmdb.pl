#!/usr/bin/env perl
# Writes test.mmdb and test-v4.mmdb beside this script. The places are made up, and the networks
# are the documentation and shared ranges that the sample logs use.
# Needs MaxMind::DB::Writer (Debian: libmaxmind-db-writer-perl).
use strict;
use warnings;
use utf8;
use FindBin;
use MaxMind::DB::Writer::Tree;

my %types = (
    country => 'map', city => 'map', names => 'map', location => 'map',
    subdivisions => ['array', 'map'],
    iso_code => 'utf8_string', en => 'utf8_string', 'zh-CN' => 'utf8_string',
    latitude => 'double', asn => 'uint32', is_anycast => 'boolean',
);

sub country { return (country => {iso_code => $_[0], names => {en => $_[1]}}) }

my %networks = (
    '203.0.113.0/24' => {
        country('SE', 'Sweden'),
        city => {names => {en => 'Linköping', 'zh-CN' => '林雪平'}},
        subdivisions => [{iso_code => 'E'}],
        location => {latitude => 58.4167},
        asn => 64496,
        is_anycast => 1,
    },
    '198.51.100.0/24' => {country('US', 'United States'), asn => 64497},
    '192.0.2.0/24' => {country('DE', 'Germany')},
    '100.64.0.0/12' => {country('CN', 'China')},
    '100.80.0.0/12' => {country('BR', 'Brazil')},
    '2001:db8::/33' => {country('JP', 'Japan')},
);

sub write_database {
    my ($name, $ip_version, %records) = @_;
    my $tree = MaxMind::DB::Writer::Tree->new(
        database_type => 'accesslog-test',
        description => {en => 'Made-up places for tests'},
        languages => ['en', 'zh-CN'],
        ip_version => $ip_version,
        record_size => 24,
        remove_reserved_networks => 0,
        map_key_type_callback => sub { $types{$_[0]} },
        _build_epoch => 1767225600,
    );
    $tree->insert_network($_, $records{$_}) for sort keys %records;
    open my $file, '>:raw', "$FindBin::Bin/$name" or die "Cannot write $name: $!";
    $tree->write_tree($file);
    close $file or die "Cannot write $name: $!";
}

write_database('test.mmdb', 6, %networks);
# 32.1.13.184 has the same first 32 bits as 2001:db8::.
write_database('test-v4.mmdb', 4, '32.1.13.184/32' => {country('NO', 'Norway')});
