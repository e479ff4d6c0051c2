# What the self-test's WinForms and WPF windows share. Keep the scripts ASCII: Windows PowerShell 5.1 reads one without
# a byte order mark in the ANSI code page.
$ErrorActionPreference = 'Stop'

# Only bindings and handlers change this, so it holds what the app has really got.
class Customer {
    [string]$Name = ''
    [int]$Seats = 1
    [bool]$Express = $false
    [string]$Plan = 'Basic'
    [string]$Country = 'France'
}
$customer = [Customer]::new()
$countries = 'France', 'Japan', 'Kenya'

# A grid that is long enough to be read in parts, and wider than its view. Its notes are empty.
$orders = [System.Data.DataTable]::new()
foreach ($header in @('Item', 'Note') + (1..10 | ForEach-Object { "Extra$_" })) { [void]$orders.Columns.Add($header) }
foreach ($row in 0..299) { [void]$orders.Rows.Add("Item $row") }

function Write-Account([string]$line) {
    [Console]::Out.Write("$line`n")
    [Console]::Out.Flush()
}

function Save-Customer {
    foreach ($field in 'Name', 'Seats', 'Express', 'Plan', 'Country') { Write-Account "saved $field $($customer.$field)" }
}

function Write-ChosenFile([string]$path) { Write-Account "file $([System.IO.Path]::GetFileName($path))" }
